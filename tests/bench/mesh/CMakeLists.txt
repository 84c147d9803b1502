find_package(VTK REQUIRED COMPONENTS FiltersCore IOGeometry)
isofront_benchmark(mesh LINK isofront_mesh isofront_medical VTK::FiltersCore VTK::IOGeometry)
