# The builds of the presets "address" and "thread". They use Clang, which alone has libFuzzer.

set(ISOFRONT_SANITIZE "" CACHE STRING "The value of -fsanitize, or nothing")
if(NOT ISOFRONT_SANITIZE)
  return()
endif()
add_compile_options(-fsanitize=${ISOFRONT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1
                    -D_GLIBCXX_ASSERTIONS -fdebug-prefix-map=${PROJECT_SOURCE_DIR}/=
                    $<$<COMPILE_LANGUAGE:CXX>:-include${PROJECT_SOURCE_DIR}/cmake/itk_under_clang.h>)
# Clang takes the C++ library of the GCC that builds everything else.
execute_process(COMMAND g++ -print-libgcc-file-name OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gcc)
add_compile_options(--gcc-install-dir=${gcc} -Wno-c2y-extensions) # Catch2 uses __COUNTER__.
add_link_options(--gcc-install-dir=${gcc})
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
