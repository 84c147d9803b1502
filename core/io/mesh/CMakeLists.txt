isofront_layer(mesh PUBLIC isofront_image isofront_files)
add_dependencies(isofront_mesh isofront-vtk)
