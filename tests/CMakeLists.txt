find_package(Catch2 REQUIRED)
set(XVFB_RUN xvfb-run) # Sought when the tests run, since it may be installed after the build was configured.

# isofront_tests(NAME LINK libraries... [KERNELS] [DATA] [GUI]) makes test_NAME from the current folder.
#   KERNELS  also runs it with GPU-shaped kernels, and the cases tagged [small] under Oclgrind in both shapes
#   DATA     runs the cases tagged [data] as a test of their own, skipped where the data are absent
#   GUI      runs it under Xvfb, with the label gui
function(isofront_tests name)
  cmake_parse_arguments(PARSE_ARGN ARG "KERNELS;DATA;GUI" "" "LINK")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  isofront_join_folders(test_${name})
  isofront_expose_folder(test_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_${name} PRIVATE isofront_test_main ${ARG_LINK})
  if(ISOFRONT_SANITIZE AND NOT ARG_KERNELS) # Only the kernels' tests have slow references to compute.
    target_compile_options(test_${name} PRIVATE -O0)
  else()
    target_compile_options(test_${name} PRIVATE -O1)
  endif()
  set(program $<TARGET_FILE:test_${name}>)
  if(ARG_GUI)
    if(ISOFRONT_SANITIZE MATCHES address) # Mesa's tables would count as leaks once its driver is unloaded.
      list(PREPEND program env LD_PRELOAD=/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/dri/swrast_dri.so)
    endif()
    set(program ${XVFB_RUN} -a -s "-screen 0 1920x1200x24" ${program})
    set_directory_properties(PROPERTIES LABELS gui)
  endif()

  add_test(NAME ${name} COMMAND ${program} ~[data])
  if(ARG_DATA)
    add_test(NAME ${name}.data COMMAND ${program} [data])
    set_tests_properties(${name}.data PROPERTIES SKIP_RETURN_CODE 77)
  endif()
  if(ARG_KERNELS)
    add_test(NAME ${name}.gpu_shape COMMAND ${CMAKE_COMMAND} -E env ISOFRONT_TEST_SHAPE=gpu ${program} ~[data]~[long])
    foreach(shape cpu gpu)
      add_test(NAME ${name}.oclgrind_${shape}_shape COMMAND ${CMAKE_COMMAND} -E env ISOFRONT_TEST_SHAPE=${shape}
               ${PROJECT_SOURCE_DIR}/scripts/oclgrind.sh ${program} [small])
      set_tests_properties(${name}.oclgrind_${shape}_shape PROPERTIES SKIP_RETURN_CODE 77)
    endforeach()
  endif()
endfunction()

isofront_add_folders()
