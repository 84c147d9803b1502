# What cmake --install gives: the components "programs", which is also the Debian package, and "library".
# The folders are fixed, because the programs and the library look for their helpers in ../libexec/isofront.

set(helpers isofront-decoder isofront-dicom-labels isofront-gdal isofront-vtk)
include(runtime.cmake)
include(programs.cmake)
include(library.cmake)
add_custom_target(installable DEPENDS programs isofront_core)
