isofront_tests(shapes LINK isofront_shapes isofront_medical KERNELS DATA)
