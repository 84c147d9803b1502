isofront_benchmark(accuracy LINK isofront_levelset isofront_medical nlohmann_json::nlohmann_json)

# The benchmark fails below the accuracy that the manual promises, so its first table is a test too.
set_target_properties(bench_accuracy PROPERTIES EXCLUDE_FROM_ALL OFF)
add_test(NAME auto.accuracy COMMAND bench_accuracy targets)
set_tests_properties(auto.accuracy PROPERTIES SKIP_RETURN_CODE 77)
