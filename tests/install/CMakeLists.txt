# A program that is not built with the sanitizers cannot load a library that is.
if(NOT ISOFRONT_SANITIZE)
  add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
endif()
