cmake_minimum_required(VERSION 4.4)
project(Segment LANGUAGES CXX)

find_package(Isofront 0.1 REQUIRED)
add_executable(segment segment.cpp)
target_link_libraries(segment PRIVATE Isofront::core)
