set(python /usr/bin/python3 -B)
add_test(NAME manual.commands COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/commands.py $<TARGET_FILE:isofront-cli>)
add_test(NAME manual.reference COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/reference.py $<TARGET_FILE:isofront-cli>)
