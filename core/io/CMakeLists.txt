isofront_add_folders()
