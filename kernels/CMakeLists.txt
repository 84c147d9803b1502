file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *.cl)
add_custom_command(
  OUTPUT sources.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} -DOUTPUT=sources.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_kernels.cmake
  DEPENDS ${kernels} ${PROJECT_SOURCE_DIR}/cmake/embed_kernels.cmake)
add_library(isofront_kernels STATIC sources.cpp)
isofront_expose_folder(isofront_kernels PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(isofront_kernels PRIVATE -Wno-overlength-strings)
