isofront_layer(image PUBLIC isofront_base)
