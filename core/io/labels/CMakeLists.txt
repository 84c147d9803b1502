isofront_layer(labels PUBLIC isofront_image isofront_medical)
add_dependencies(isofront_labels isofront-dicom-labels)
