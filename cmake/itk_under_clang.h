#pragma once

// Debian's ITK 5.2 lists the language features of GCC only, and stops any other compiler. The lint and the
// sanitizers include this file first, so that Clang passes that one test as a GCC of the same abilities.

#if defined(__clang__) && __has_include(<itk_compiler_detection.h>)
#pragma clang system_header
#pragma push_macro("__clang__")
#pragma push_macro("__GNUC__")
#undef __clang__
#undef __GNUC__
#define __GNUC__ 12
#include <itk_compiler_detection.h>
#pragma pop_macro("__GNUC__")
#pragma pop_macro("__clang__")
#endif
