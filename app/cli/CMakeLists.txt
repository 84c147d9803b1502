find_package(CLI11 REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(isofront-cli ${sources})
isofront_join_folders(isofront-cli)
isofront_expose_folder(isofront-cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
isofront_expose_folder(isofront-cli PRIVATE ${PROJECT_SOURCE_DIR}/app/window) # For its man page.
target_compile_definitions(isofront-cli PRIVATE ISOFRONT_VERSION="${PROJECT_VERSION}")
target_link_libraries(isofront-cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json
  isofront_change
  isofront_cohort
  isofront_compute
  isofront_filters
  isofront_labels
  isofront_levelset
  isofront_measure
  isofront_medical
  isofront_mesh
  isofront_lines
  isofront_shapes
  isofront_sar
  isofront_scenes
  isofront_selftest
)
