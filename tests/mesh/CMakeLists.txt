find_package(VTK REQUIRED COMPONENTS IOGeometry IOPLY IOXML)
isofront_tests(mesh LINK isofront_mesh isofront_medical VTK::IOGeometry VTK::IOPLY VTK::IOXML)
add_dependencies(test_mesh isofront-cli)
