find_package(CLI11 REQUIRED)
add_executable(isofront main.cpp)
isofront_expose_folder(isofront PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(isofront PRIVATE ISOFRONT_VERSION="${PROJECT_VERSION}")
target_compile_options(isofront PRIVATE -O0) # It only parses arguments, and CLI11 is slow to optimise.
target_link_libraries(isofront PRIVATE isofront_ui CLI11::CLI11)
