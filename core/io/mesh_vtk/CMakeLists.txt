# The part of meshing that VTK does. It is loaded at first use, so other commands start without VTK.
find_package(VTK REQUIRED COMPONENTS CommonCore CommonDataModel FiltersCore)
add_library(isofront-vtk MODULE module.cpp)
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH io)
isofront_expose_folder(isofront-vtk PRIVATE ${io}/mesh)
target_link_libraries(isofront-vtk PRIVATE VTK::CommonCore VTK::CommonDataModel VTK::FiltersCore)
set_target_properties(isofront-vtk PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
