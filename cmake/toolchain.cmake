# Language level, warnings and the compiler cache.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -ftree-vectorize -DNDEBUG")

option(ISOFRONT_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" $ENV{ISOFRONT_WARNINGS_AS_ERRORS})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion -Wno-missing-field-initializers)
if(ISOFRONT_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=) # The same code, wherever it is built.
add_link_options(-Wl,--as-needed) # Every shared library that is loaded costs start-up time.

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()
