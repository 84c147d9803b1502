find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(VTK REQUIRED COMPONENTS CommonDataModel)
isofront_tests(gui LINK isofront_ui isofront_change_pairs isofront_labels isofront_edit Qt6::Test VTK::CommonDataModel GUI DATA)
target_compile_options(test_gui PRIVATE -O0)
add_dependencies(test_gui isofront)

add_test(NAME gui.scaled COMMAND ${XVFB_RUN} -a -s "-screen 0 2304x1296x24" $<TARGET_FILE:test_gui> [scaled])
set_tests_properties(gui.scaled PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=1.5)
