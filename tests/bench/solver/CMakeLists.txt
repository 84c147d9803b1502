find_package(OpenCL REQUIRED)
isofront_benchmark(solver LINK isofront_levelset isofront_medical nlohmann_json::nlohmann_json OpenCL::OpenCL)

# ITK's solvers are a program of their own: one of them can hang, and a GPU server needs none of them.
find_package(ITK REQUIRED COMPONENTS ITKLevelSets)
add_executable(bench_solver_itk EXCLUDE_FROM_ALL itk/main.cpp)
isofront_expose_folder(bench_solver_itk PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(bench_solver_itk SYSTEM PRIVATE ${ITK_INCLUDE_DIRS})
target_link_libraries(bench_solver_itk PRIVATE isofront_base ${ITK_LIBRARIES})
target_compile_options(bench_solver_itk PRIVATE -Wno-array-bounds) # GCC misjudges a loop in ITK.
add_dependencies(bench_solver bench_solver_itk)
