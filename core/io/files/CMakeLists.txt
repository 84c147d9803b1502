find_package(PkgConfig REQUIRED)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
isofront_layer(files PUBLIC isofront_base PRIVATE PkgConfig::deflate ${CMAKE_DL_LIBS})
