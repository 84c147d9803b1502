# Pairs of radar images and a plain FLICM, for the tests and the benchmark of change detection.
isofront_layer(change_pairs PUBLIC isofront_change isofront_test_support PRIVATE isofront_medical)
