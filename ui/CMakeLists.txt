find_package(Qt6 REQUIRED GLOBAL COMPONENTS Widgets OpenGLWidgets Svg)
find_package(VTK REQUIRED COMPONENTS CommonCore CommonDataModel FiltersCore RenderingCore RenderingOpenGL2)

isofront_layer(ui PUBLIC isofront_document Qt6::Widgets PRIVATE Qt6::OpenGLWidgets ${VTK_LIBRARIES})
target_compile_definitions(isofront_ui PUBLIC QT_NO_KEYWORDS PRIVATE ISOFRONT_VERSION="${PROJECT_VERSION}")
vtk_module_autoinit(TARGETS isofront_ui MODULES ${VTK_LIBRARIES})

# Qt's and VTK's headers take longer to parse than our code, so each folder is compiled as one file.
if(NOT CMAKE_UNITY_BUILD)
  set_target_properties(isofront_ui PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  foreach(source ${sources})
    get_filename_component(folder ui/${source} DIRECTORY)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endif()

set(folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${folder}/icons/*.svg ${folder}/*.qss)
qt_add_resources(isofront_ui resources PREFIX / BASE ${folder} FILES ${resources})
