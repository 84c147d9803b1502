isofront_tests(change LINK isofront_change_pairs KERNELS DATA)
