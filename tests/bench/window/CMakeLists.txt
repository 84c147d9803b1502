isofront_benchmark(window LINK isofront_ui isofront_shape_tasks)
isofront_expose_folder(bench_window PRIVATE ${PROJECT_SOURCE_DIR}/tests/bench/sweep)
target_compile_options(bench_window PRIVATE -O1)
