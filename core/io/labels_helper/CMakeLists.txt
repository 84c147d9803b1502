# The only program that links DCMTK. A damaged file can end it, and no other command waits for its libraries.
find_package(DCMTK REQUIRED CONFIG)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(isofront-dicom-labels ${sources})
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH io)
isofront_expose_folder(isofront-dicom-labels PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
isofront_expose_folder(isofront-dicom-labels PRIVATE ${io}/labels)
target_compile_definitions(isofront-dicom-labels PRIVATE ISOFRONT_VERSION="${PROJECT_VERSION}")
target_link_libraries(isofront-dicom-labels PRIVATE isofront_image isofront_files dcmdata dcmiod dcmjpls oflog ofstd)
