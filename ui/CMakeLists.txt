find_package(Qt6 REQUIRED GLOBAL COMPONENTS Widgets Svg)
find_package(VTK REQUIRED COMPONENTS CommonCore CommonDataModel FiltersCore RenderingCore RenderingOpenGL2
             RenderingVolume RenderingVolumeOpenGL2)

isofront_layer(ui PUBLIC isofront_mapping isofront_project Qt6::Widgets PRIVATE isofront_selftest isofront_shape_tasks ${VTK_LIBRARIES})
target_compile_definitions(isofront_ui PUBLIC QT_NO_KEYWORDS PRIVATE ISOFRONT_VERSION="${PROJECT_VERSION}")
vtk_module_autoinit(TARGETS isofront_ui MODULES ${VTK_LIBRARIES})

set(folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${folder}/icons/*.svg ${folder}/*.qss)
qt_add_resources(isofront_ui resources PREFIX / BASE ${folder} FILES ${resources})
