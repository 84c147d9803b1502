#include "core/compute/opencl.h"

#include <fmt/format.h>

#include "core/base/error.h"

namespace isofront {

void check(cl_int status, std::string_view action) {
  if (status == CL_SUCCESS) return;
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY) {
    throw DeviceError(
        fmt::format("The OpenCL device ran out of memory while {}. Close other programs, crop the image, or "
                    "choose another device.",
                    action));
  }
  throw DeviceError(fmt::format(
      "The OpenCL driver reported error {} while {}. Update the driver, or choose another device.", status,
      action));
}

}  // namespace isofront
