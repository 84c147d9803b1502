# The helper program that runs GDCM, and ITK's JPEG and BMP readers. Other targets see only protocol.h.
find_package(ITK REQUIRED COMPONENTS ITKGDCM ITKIOBMP ITKIOJPEG)

add_library(isofront_decoder_protocol INTERFACE)
isofront_expose_folder(isofront_decoder_protocol INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(isofront-decoder ${sources})
target_include_directories(isofront-decoder SYSTEM PRIVATE ${ITK_INCLUDE_DIRS})
target_link_libraries(isofront-decoder PRIVATE isofront_decoder_protocol isofront_files ${ITK_LIBRARIES})
