# The parsers with their samples. tests/faults feeds them in every build; libFuzzer does in the preset "address".
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isofront_fuzz STATIC ${sources} ${PROJECT_SOURCE_DIR}/core/io/decoder/lossless_jpeg.cpp)
isofront_join_folders(isofront_fuzz)
isofront_expose_folder(isofront_fuzz PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(isofront_fuzz PRIVATE STORED_FILES="${PROJECT_SOURCE_DIR}/tests/project/stored")
target_link_libraries(isofront_fuzz PUBLIC isofront_test_support
                      PRIVATE isofront_cohort isofront_decoder_protocol isofront_labels isofront_project)
target_compile_options(isofront_fuzz PRIVATE -O0)

if(ISOFRONT_SANITIZE MATCHES address)
  foreach(layer cohort files fuzz labels medical project recipe)
    target_compile_options(isofront_${layer} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  add_executable(fuzzer engine/main.cpp)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzzer OBJECT engine/main.cpp) # Only for the compiler's and the lint's checks.
endif()
target_link_libraries(fuzzer PRIVATE isofront_fuzz)
