#include <core/io/medical/read.h>
#include <core/io/medical/write.h>
#include <core/levelset/solver.h>

#include <iostream>

int main(int count, char** arguments) try {
  using namespace isofront;
  if (count != 6) throw UsageError("Usage: segment IMAGE I J K OUT");
  const LoadedImage scan = readImage(arguments[1]);
  const Index seed{std::stol(arguments[2]), std::stol(arguments[3]), std::stol(arguments[4])};
  Device device;
  Solver solver(device, scan.image);
  solver.start({.seeds = {{seed}}}, Parameters().set(setting::kModel, "auto"));
  std::cout << solver.run().voxels << " voxels\n";
  writeMask(arguments[5], solver.mask(), {.source = &scan.source});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
