isofront_tests(compute LINK isofront_compute KERNELS)
