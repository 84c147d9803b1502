isofront_layer(scene PUBLIC isofront_image)
