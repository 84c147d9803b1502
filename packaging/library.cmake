# The layers of core/ as one shared library, so that its users need none of the packages that it is built from.

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
add_library(isofront_core SHARED)
set_target_properties(isofront_core PROPERTIES OUTPUT_NAME isofront EXPORT_NAME core VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} LINKER_LANGUAGE CXX)
target_compile_features(isofront_core INTERFACE cxx_std_23)
if(NOT ISOFRONT_SANITIZE) # Their run-time library comes with the program.
  target_link_options(isofront_core PRIVATE LINKER:--no-undefined)
endif()

get_property(layers GLOBAL PROPERTY ISOFRONT_LAYERS)
list(REMOVE_ITEM layers isofront_ui)
foreach(layer ${layers})
  target_sources(isofront_core PRIVATE $<TARGET_OBJECTS:${layer}>)
  target_link_libraries(isofront_core PRIVATE ${layer})
  get_target_property(folder ${layer} SOURCE_DIR)
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
  install(DIRECTORY ${folder}/ DESTINATION include/isofront/${relative} FILES_MATCHING PATTERN *.h)
endforeach()

install(TARGETS isofront_core EXPORT Isofront DESTINATION lib INCLUDES DESTINATION include/isofront)
isofront_install_helpers()
install(EXPORT Isofront NAMESPACE Isofront:: FILE IsofrontConfig.cmake DESTINATION lib/cmake/Isofront)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(IsofrontConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/IsofrontConfigVersion.cmake DESTINATION lib/cmake/Isofront)
