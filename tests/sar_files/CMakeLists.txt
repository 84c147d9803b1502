# Debian's Python is the one that sees Debian's GDAL bindings.
set(python /usr/bin/python3 -B)
add_test(NAME sar_files COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/made_files.py $<TARGET_FILE:isofront-cli>)
add_test(NAME sar_files.dates COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/dates.py $<TARGET_FILE:isofront-cli>)
add_test(NAME sar_files.data COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/public_scenes.py
         $<TARGET_FILE:isofront-cli> ${PROJECT_SOURCE_DIR}/../shared/data)
set_tests_properties(sar_files.data PROPERTIES SKIP_RETURN_CODE 77)
