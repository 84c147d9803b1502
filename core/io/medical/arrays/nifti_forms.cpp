#include "core/io/medical/arrays/nifti_forms.h"

#include <fmt/format.h>
#include <nifti1.h>

#include <algorithm>

namespace isofront::medical {
namespace {

StoredPlacement bySform(const NiftiForms& forms, StoredPlacement placement) {
  const auto column = [&](int n) {
    return Vector{forms.sform[n], forms.sform[4 + n], forms.sform[8 + n]}.turned();
  };
  placement.steps = {column(0), column(1), column(2)};
  placement.origin = column(3);
  placement.spacingKnown = placement.orientationKnown = true;
  return placement;
}

StoredPlacement byQform(const NiftiForms& forms, StoredPlacement placement) {
  const auto& q = forms.quaternion;
  Vector axis{q[0], q[1], q[2]};
  // Near a half turn, the stored floats leave only noise for the fourth component.
  const double squared = 1 - axis.dot(axis);
  const double a = squared < 1e-7 ? 0 : std::sqrt(squared);
  if (a == 0) axis = axis.unit();
  for (Vector& step : placement.steps) step = (step + axis.cross(axis.cross(step) + step * a) * 2).turned();
  if (forms.pixdim[0] < 0) placement.steps[2] = placement.steps[2] * -1;
  placement.origin = Vector{q[3], q[4], q[5]}.turned();
  placement.orientationKnown = true;
  return placement;
}

/// The greatest distance between where two placements put a voxel.
double disagreement(const StoredPlacement& first, const StoredPlacement& second) {
  double most = 0;
  forEachVoxel({{}, {2, 2, 2}}, [&](const Index& corner) {
    Vector gap = first.origin - second.origin;
    for (int axis = 0; axis < 3; ++axis) {
      gap = gap + (first.steps[axis] - second.steps[axis]) *
                      static_cast<double>(corner[axis] * (first.size[axis] - 1));
    }
    most = std::max(most, gap.length());
  });
  return most;
}

/// (b, c, d) of the rotation with these columns. Each row of `products` is the quaternion times four times
/// one of its components; the largest of those is the best conditioned.
Vector quaternionOf(const Vector& u, const Vector& v, const Vector& w) {
  const double products[4][4] = {{1 + u.x + v.y + w.z, v.z - w.y, w.x - u.z, u.y - v.x},
                                 {v.z - w.y, 1 + u.x - v.y - w.z, v.x + u.y, w.x + u.z},
                                 {w.x - u.z, v.x + u.y, 1 - u.x + v.y - w.z, w.y + v.z},
                                 {u.y - v.x, w.x + u.z, w.y + v.z, 1 - u.x - v.y + w.z}};
  int best = 0;
  for (int n = 1; n < 4; ++n) best = products[n][n] > products[best][best] ? n : best;
  const double* row = products[best];
  return Vector{row[1], row[2], row[3]} * ((row[0] < 0 ? -0.5 : 0.5) / std::sqrt(row[best]));
}

}  // namespace

StoredPlacement placementOf(const NiftiForms& forms, const Size& size, Warnings& warnings) {
  const int unit = XYZT_TO_SPACE(forms.units);
  const double millimetres = unit == NIFTI_UNITS_METER ? 1e3 : unit == NIFTI_UNITS_MICRON ? 1e-3 : 1;
  StoredPlacement spaced{.size = size};
  spaced.setSpacing({std::abs(forms.pixdim[1]), std::abs(forms.pixdim[2]), std::abs(forms.pixdim[3])});
  const StoredPlacement sform = bySform(forms, spaced);
  const StoredPlacement qform = byQform(forms, spaced);
  const bool hasSform = forms.sformCode > 0 && sform.valid();
  const bool hasQform = forms.qformCode > 0 && qform.valid();
  if (unit == NIFTI_UNITS_UNKNOWN && forms.pixdim[1] == 1 && forms.pixdim[2] == 1 &&
      (size[2] == 1 || forms.pixdim[3] == 1)) {
    spaced.spacingKnown = false;
  }
  StoredPlacement placement = hasSform ? sform : hasQform ? qform : spaced;
  if (placement.spacingKnown) placement.scale(millimetres);

  if (forms.sformCode > 0 && !hasSform) warnings.emplace_back("The file's sform is invalid and was ignored.");
  if (hasSform && hasQform) {
    const double gap = disagreement(sform, qform) * millimetres;
    if (gap > 0.5 * placement.nominalGrid().finestSpacing()) {
      warnings.push_back(
          fmt::format("The file's qform and sform differ by up to {:.3g} mm. The sform is used.", gap));
    }
  }
  return placement;
}

NiftiForms formsOf(const Geometry& grid) {
  const double handedness = grid.mirrored() ? -1 : 1;
  NiftiForms forms{.units = grid.spacingKnown ? NIFTI_UNITS_MM : NIFTI_UNITS_UNKNOWN,
                   .pixdim = {handedness, grid.spacing[0], grid.spacing[1], grid.spacing[2]}};
  const Geometry plain;
  if (!grid.orientationKnown && grid.origin == plain.origin && grid.direction == plain.direction)
    return forms;
  forms.qformCode = forms.sformCode = NIFTI_XFORM_SCANNER_ANAT;
  const Vector origin = originOf(grid).turned();
  const Vector q =
      quaternionOf(axisOf(grid, 0).turned(), axisOf(grid, 1).turned(), axisOf(grid, 2).turned() * handedness);
  forms.quaternion = {q.x, q.y, q.z, origin.x, origin.y, origin.z};
  for (int n = 0; n < 4; ++n) {
    const Vector column = n < 3 ? stepOf(grid, n).turned() : origin;
    forms.sform[n] = column.x;
    forms.sform[4 + n] = column.y;
    forms.sform[8 + n] = column.z;
  }
  return forms;
}

}  // namespace isofront::medical
