isofront_tests(labels DATA LINK isofront_labels nlohmann_json::nlohmann_json)
add_dependencies(test_labels isofront-cli)
set_source_files_properties(examples.cpp PROPERTIES COMPILE_DEFINITIONS ISOFRONT_PEER="${CMAKE_CURRENT_SOURCE_DIR}/peer.py")
add_test(NAME labels.pictures COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/pictures.py $<TARGET_FILE:isofront-cli>)
