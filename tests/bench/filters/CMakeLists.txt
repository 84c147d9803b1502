isofront_benchmark(filters LINK isofront_filters isofront_medical)

# The peers are programs of their own, so that the benchmark can be copied to a GPU server that lacks their libraries.
configure_file(peers/gpu.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/bench_filters_gpu_peers.py COPYONLY)
find_package(ITK REQUIRED COMPONENTS ITKSmoothing ITKAnisotropicSmoothing ITKImageGradient ITKImageFeature
                                     ITKDistanceMap ITKConnectedComponents)
add_executable(bench_filters_cpu_peers EXCLUDE_FROM_ALL peers/main.cpp peers/opencv.cpp peers/itk.cpp)
isofront_expose_folder(bench_filters_cpu_peers PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(bench_filters_cpu_peers SYSTEM PRIVATE ${ITK_INCLUDE_DIRS})
target_link_libraries(bench_filters_cpu_peers PRIVATE isofront_opencv ${ITK_LIBRARIES})
target_compile_options(bench_filters_cpu_peers PRIVATE -Wno-array-bounds) # GCC misjudges a loop in ITK.
add_dependencies(bench_filters bench_filters_cpu_peers)

# For scripts/filter_pictures.sh.
add_executable(filter_pictures EXCLUDE_FROM_ALL pictures/main.cpp)
target_link_libraries(filter_pictures PRIVATE isofront_filters isofront_medical isofront_test_support)
