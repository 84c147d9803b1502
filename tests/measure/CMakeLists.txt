isofront_tests(measure LINK isofront_measure isofront_medical)
add_dependencies(test_measure isofront-cli)
