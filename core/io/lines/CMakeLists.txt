isofront_layer(lines PUBLIC isofront_image PRIVATE isofront_files)
