find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
isofront_layer(cohort PUBLIC isofront_recipe PRIVATE isofront_labels isofront_measure PkgConfig::utf8proc)
