isofront_benchmark(shapes LINK isofront_shapes isofront_medical)
isofront_expose_folder(bench_shapes PRIVATE ${PROJECT_SOURCE_DIR}/tests/shapes)
isofront_expose_folder(bench_shapes PRIVATE ${PROJECT_SOURCE_DIR}/tests/bench/solver) # Its tables and timing.

# The peers are programs of their own, so that the benchmark can be copied to a GPU server that lacks their libraries.
configure_file(peers/skeletonize.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/bench_shapes_skeletonize.py COPYONLY)
add_executable(bench_shapes_guil EXCLUDE_FROM_ALL peers/guil.cpp)
target_link_libraries(bench_shapes_guil PRIVATE isofront_opencv)
add_dependencies(bench_shapes bench_shapes_guil)
