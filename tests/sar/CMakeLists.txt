isofront_tests(sar LINK isofront_sar isofront_levelset KERNELS)
