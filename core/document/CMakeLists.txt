isofront_layer(document PUBLIC isofront_levelset isofront_filters isofront_medical isofront_mesh isofront_measure
               PRIVATE isofront_edit isofront_labels)
set_target_properties(isofront_document PROPERTIES UNITY_BUILD ON) # Small files that share their headers.
