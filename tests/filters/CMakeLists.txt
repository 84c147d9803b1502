isofront_tests(filters LINK isofront_filters KERNELS)
