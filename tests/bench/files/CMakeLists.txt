find_package(ITK REQUIRED COMPONENTS ITKGDCM ITKIOGDCM ITKIONIFTI)
isofront_benchmark(files LINK isofront_medical ${ITK_LIBRARIES})
target_include_directories(bench_files SYSTEM PRIVATE ${ITK_INCLUDE_DIRS})
