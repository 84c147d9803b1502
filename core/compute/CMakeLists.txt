find_package(OpenCL REQUIRED)
isofront_layer(compute PUBLIC isofront_image PRIVATE isofront_kernels OpenCL::OpenCL)
