isofront_layer(document PUBLIC isofront_levelset isofront_filters isofront_medical isofront_mesh PRIVATE isofront_labels)
set_target_properties(isofront_document PROPERTIES UNITY_BUILD ON) # Small files that share their headers.
