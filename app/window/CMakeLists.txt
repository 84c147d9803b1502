find_package(CLI11 REQUIRED)
add_executable(isofront main.cpp)
isofront_expose_folder(isofront PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(isofront PRIVATE ISOFRONT_VERSION="${PROJECT_VERSION}")
target_compile_options(isofront PRIVATE -O0) # It only parses arguments, and CLI11 is slow to optimise.
target_link_libraries(isofront PRIVATE isofront_ui CLI11::CLI11)

# The Help menu finds the manual in the build folder as it does in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc/isofront)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/share/doc/isofront/docs SYMBOLIC)
