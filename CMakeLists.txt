cmake_minimum_required(VERSION 4.4)
project(Isofront VERSION 0.1.0 LANGUAGES C CXX) # ITK's package file needs C.

include(cmake/toolchain.cmake)
include(cmake/sanitizers.cmake)
include(cmake/layers.cmake)
include(CTest)

find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(kernels)
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
