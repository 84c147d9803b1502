cmake_minimum_required(VERSION 3.16)
project(Segment LANGUAGES CXX)

find_package(Isofront 0.1 REQUIRED)
add_executable(segment segment.cpp)
target_link_libraries(segment PRIVATE Isofront::core)
