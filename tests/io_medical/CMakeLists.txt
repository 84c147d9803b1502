isofront_tests(io_medical LINK isofront_medical)
add_dependencies(test_io_medical isofront-cli)

# Debian's Python is the one that sees Debian's nibabel and pydicom.
set(python /usr/bin/python3 -B)
add_test(NAME io_medical.peers COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/peers.py $<TARGET_FILE:isofront-cli>)
add_test(NAME io_medical.data COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/public_files.py
         $<TARGET_FILE:isofront-cli> ${PROJECT_SOURCE_DIR}/../shared/data)
set_tests_properties(io_medical.data PROPERTIES SKIP_RETURN_CODE 77)
