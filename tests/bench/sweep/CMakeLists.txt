find_package(CLI11 REQUIRED)
find_package(ITK REQUIRED COMPONENTS ITKGDCM)
isofront_benchmark(sweep LINK isofront_medical CLI11::CLI11 ${ITK_LIBRARIES})
isofront_expose_folder(bench_sweep PRIVATE ${PROJECT_SOURCE_DIR}/tests/bench/files) # Its DICOM writer.
target_include_directories(bench_sweep SYSTEM PRIVATE ${ITK_INCLUDE_DIRS})
target_compile_options(bench_sweep PRIVATE -O1)
add_dependencies(bench_sweep bench_window)
