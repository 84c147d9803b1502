isofront_benchmark(window LINK isofront_ui)
