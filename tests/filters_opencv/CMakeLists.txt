# Debian's small OpenCV packages have no CMake file. The benchmark's peers use this target too.
find_path(OPENCV_HEADERS opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
add_library(isofront_opencv INTERFACE)
target_include_directories(isofront_opencv SYSTEM INTERFACE ${OPENCV_HEADERS})
target_link_libraries(isofront_opencv INTERFACE opencv_imgproc opencv_core)

isofront_tests(filters_opencv LINK isofront_filters isofront_medical isofront_opencv)
