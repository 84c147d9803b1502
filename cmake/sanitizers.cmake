# The builds of the presets "address" and "thread". They use Clang, which alone has libFuzzer.

set(ISOFRONT_SANITIZE "" CACHE STRING "The value of -fsanitize, or nothing")
if(NOT ISOFRONT_SANITIZE)
  return()
endif()
add_compile_options(-fsanitize=${ISOFRONT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1
                    -D_GLIBCXX_ASSERTIONS -fdebug-prefix-map=${PROJECT_SOURCE_DIR}/=
                    $<$<COMPILE_LANGUAGE:CXX>:-include${PROJECT_SOURCE_DIR}/cmake/itk_under_clang.h>)
add_compile_options(-Wno-deprecated-declarations) # Clang finds them in GCC's own library.
# Optimising takes longer than it saves, unless large images pass through the code.
if(ISOFRONT_SANITIZE STREQUAL thread)
  add_compile_options(-O0)
else()
  set(unoptimised isofront-cli isofront_cohort isofront_document isofront_mapping isofront_project isofront_recipe
                  isofront_shape_tasks isofront_ui)
  list(JOIN unoptimised $<SEMICOLON> unoptimised)
  add_compile_options($<$<IN_LIST:$<TARGET_PROPERTY:NAME>,${unoptimised}>:-O0>)
endif()
add_link_options(-fsanitize=${ISOFRONT_SANITIZE})
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
