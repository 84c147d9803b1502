# What tests and benchmarks share. It knows nothing of Catch2, which only main/ and catch.h bring in.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(isofront_test_support STATIC ${sources})
isofront_expose_folder(isofront_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(isofront_test_support PUBLIC isofront_compute)
set_source_files_properties(data.cpp PROPERTIES COMPILE_DEFINITIONS ISOFRONT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(isofront_test_main STATIC main/main.cpp)
target_link_libraries(isofront_test_main PUBLIC isofront_test_support Catch2::Catch2)
target_compile_options(isofront_test_main PRIVATE -O0)
