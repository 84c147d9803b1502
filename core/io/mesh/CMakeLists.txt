isofront_layer(mesh PUBLIC isofront_image isofront_files PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(isofront_mesh isofront-vtk)
