isofront_layer(geo PUBLIC isofront_scene isofront_files)
add_dependencies(isofront_geo isofront-gdal)
