find_package(ITK REQUIRED COMPONENTS ITKNrrdIO)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(unpack REQUIRED IMPORTED_TARGET libdeflate)
find_path(NIFTI_HEADERS nifti2.h PATH_SUFFIXES nifti REQUIRED)

isofront_layer(medical PUBLIC isofront_geo
               PRIVATE isofront_decoder_protocol ${ITKNrrdIO_LIBRARIES} PNG::PNG TIFF::TIFF ZLIB::ZLIB PkgConfig::unpack)
# Of the NIfTI library, only the definitions of the headers are used.
target_include_directories(isofront_medical SYSTEM PRIVATE ${NIFTI_HEADERS} ${ITKNrrdIO_INCLUDE_DIRS})
add_dependencies(isofront_medical isofront-decoder)
