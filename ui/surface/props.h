#pragma once

#include <vtkSmartPointer.h>

#include <vector>

#include "core/document/session.h"

class vtkProp3D;

namespace isofront::ui {

// What the 3D view shows besides surfaces. Like those, the props lie relative to the grid's origin.

using Props = std::vector<vtkSmartPointer<vtkProp3D>>;

/// The three slices through the crosshair, with their layers.
Props makeSlicePlanes(const Session& session);

/// One prop for each set of curves.
Props makeCurves(const Session& session);

}  // namespace isofront::ui
