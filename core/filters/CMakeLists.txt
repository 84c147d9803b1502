isofront_layer(filters PUBLIC isofront_compute)
