add_library(isofront_injector SHARED injector.cpp)
isofront_expose_folder(isofront_injector PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(isofront_injector PRIVATE ${CMAKE_DL_LIBS})
# It runs within the sanitizers' own wrappers, and fortified headers would define its functions first.
target_compile_options(isofront_injector PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
