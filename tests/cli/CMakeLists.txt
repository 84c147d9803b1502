isofront_tests(cli LINK nlohmann_json::nlohmann_json
  isofront_change_pairs
  isofront_filters
  isofront_labels
  isofront_medical
  isofront_selftest
)
add_dependencies(test_cli isofront-cli)
