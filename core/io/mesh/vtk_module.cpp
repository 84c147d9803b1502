#include "core/io/mesh/vtk_module.h"

#include "core/io/files/module.h"

namespace isofront {

const VtkModule& vtkModule() {
  static const void* const kLoaded = moduleSymbol("isofront-vtk.so", "isofrontVtkModule", "Meshing");
  return *static_cast<const VtkModule*>(kLoaded);
}

}  // namespace isofront
