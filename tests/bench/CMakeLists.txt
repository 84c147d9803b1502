# Each folder below is one benchmark. None is part of the default build.

# isofront_benchmark(NAME LINK libraries...) makes bench_NAME from the .cpp files of the current folder.
function(isofront_benchmark name)
  cmake_parse_arguments(PARSE_ARGN ARG "" "" "LINK")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${sources})
  isofront_join_folders(bench_${name})
  isofront_expose_folder(bench_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(bench_${name} PRIVATE isofront_test_support ${ARG_LINK})
  add_dependencies(bench_${name} isofront-cli)
  add_dependencies(benchmarks bench_${name})
endfunction()

add_custom_target(benchmarks)
isofront_add_folders()
