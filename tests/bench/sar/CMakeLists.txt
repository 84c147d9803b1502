isofront_benchmark(sar LINK isofront_change_pairs isofront_filters isofront_sar isofront_scenes)
isofront_expose_folder(bench_sar PRIVATE ${PROJECT_SOURCE_DIR}/tests/bench/solver) # For its tables and timing.

# OpenCV's SIFT is a program of its own, so that the benchmark can be copied to a GPU server without OpenCV.
add_executable(bench_sar_sift EXCLUDE_FROM_ALL sift/main.cpp)
target_link_libraries(bench_sar_sift PRIVATE isofront_base opencv_features2d opencv_calib3d opencv_flann isofront_opencv)
add_dependencies(bench_sar bench_sar_sift)
