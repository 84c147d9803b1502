isofront_tests(faults LINK isofront_injector isofront_fuzz isofront_cohort isofront_project)
isofront_expose_folder(test_faults PRIVATE ${PROJECT_SOURCE_DIR}/tests/document)
isofront_expose_folder(test_faults PRIVATE ${PROJECT_SOURCE_DIR}/tests/project)
target_compile_options(test_faults PRIVATE -O0)
add_dependencies(test_faults isofront-cli)

foreach(script degenerate disturbed)
  add_test(NAME faults.${script} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}.py
           $<TARGET_FILE:isofront-cli> $<TARGET_FILE:isofront_injector>)
endforeach()
