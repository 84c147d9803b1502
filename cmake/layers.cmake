# A layer is the sources of one folder. Its include path holds a link to that folder and nothing else,
# so including a header of a layer that is not among its dependencies fails to compile.

function(isofront_expose_folder target scope folder)
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
  set(root ${PROJECT_BINARY_DIR}/layers/${target})
  cmake_path(GET relative PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${folder} ${root}/${relative} SYMBOLIC)
  target_include_directories(${target} ${scope} ${root})
endfunction()

# Library headers take longer to parse than our code, so each folder of a target is compiled as one file.
function(isofront_join_folders target)
  if(CMAKE_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# isofront_layer(NAME [PUBLIC libraries...] [PRIVATE libraries...]) makes the static library isofront_NAME
# from the current folder and the folders below it.
function(isofront_layer name)
  cmake_parse_arguments(PARSE_ARGN ARG "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  add_library(isofront_${name} STATIC ${sources})
  isofront_join_folders(isofront_${name})
  isofront_expose_folder(isofront_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(isofront_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  set_property(GLOBAL APPEND PROPERTY ISOFRONT_LAYERS isofront_${name})
endfunction()

# Adds every folder below the current one that has a CMakeLists.txt.
macro(isofront_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endmacro()
