// From the contours of an RTSTRUCT to voxels. A voxel is inside where its centre lies within an odd number of
// the contours of the nearest plane, so that a contour within another is a hole.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/image/placement.h"
#include "core/image/polygon.h"
#include "core/io/labels/dicom_labels.h"
#include "core/io/labels/planes.h"

namespace isofront::dicom_labels {
namespace {

using Contours = std::vector<const Contour*>;

/// The normal of the contour that encloses most, snapped to an axis of the grid where it nearly is one.
Vector planeNormal(const Contours& contours, const Geometry& grid) {
  Vector largest = axisOf(grid, 2) * 1e-9;
  for (const Contour* contour : contours) {
    const std::vector<Vector>& points = contour->points;
    Vector area{};
    for (std::size_t next = 2; next < points.size(); ++next) {
      area = area + (points[next - 1] - points[0]).cross(points[next] - points[0]);
    }
    if (area.length() > largest.length()) largest = area;
  }
  const Vector normal = largest.unit();
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(normal.dot(axisOf(grid, axis))) > 1 - 1e-6) return axisOf(grid, axis);
  }
  return normal;
}

/// The pixels on which planes are filled: the image's own where they are parallel to its axes, else finer
/// ones. The slice spans the image, and has the image's spacing along the normal as its thickness.
Geometry sliceAcross(const Geometry& grid, const Vector& normal) {
  int across = 0;
  for (int axis = 1; axis < 3; ++axis) {
    if (std::abs(normal.dot(axisOf(grid, axis))) > std::abs(normal.dot(axisOf(grid, across)))) across = axis;
  }
  const int along = (across + 1) % 3;
  const Vector down = normal.cross(axisOf(grid, along)).unit();
  FramePlace place{originOf(grid),
                   down.cross(normal),
                   down,
                   {grid.spacing[along], grid.spacing[(across + 2) % 3], grid.spacing[across]}};
  if (normal != axisOf(grid, across)) place.spacing[0] = place.spacing[1] = grid.finestSpacing() / 2;
  const Geometry pixel = gridOf(place, {1, 1, 1});
  Region cover = coveringRegion(grid, grid.region(), pixel);
  cover.end[2] = cover.begin[2] + 1;
  return pixel.cropped(cover);
}

SparseMask fillPlane(const Contours& contours, const Geometry& slice) {
  std::vector<Ring> rings;
  for (const Contour* contour : contours) {
    Ring& ring = rings.emplace_back();
    for (const Vector& point : contour->points) ring.push_back(slice.toIndex({point.values()}));
  }
  return polygonOf(slice, 2, 0, rings);
}

double heightOf(const Contour& contour, const Vector& normal) {
  double sum = 0;
  for (const Vector& point : contour.points) sum += point.dot(normal);
  return sum / static_cast<double>(contour.points.size());
}

/// The usual gap between planes. A single gap may be one between two separate pieces, and says nothing.
double usualGap(const std::vector<double>& heights, double otherwise) {
  std::vector<double> gaps = gapsBetween(heights);
  std::ranges::sort(gaps);
  return gaps.size() < 2 ? otherwise : gaps[(gaps.size() - 1) / 2];
}

/// Returns whether a contour reaches beyond the image.
bool fillSegment(const Contours& contours, const Contents& contents, const ImageSource& image,
                 SegmentVoxels& voxels) {
  const Geometry slice = sliceAcross(image.grid, planeNormal(contours, image.grid));
  const Vector normal = axisOf(slice, 2);
  std::vector<double> heights;
  for (const Contour* contour : contours) heights.push_back(heightOf(*contour, normal));
  heights = distinctHeights(std::move(heights));
  std::vector<Contours> byPlane(heights.size());
  bool beyond = false;
  for (const Contour* contour : contours) {
    const double height = heightOf(*contour, normal);
    byPlane[std::upper_bound(heights.begin() + 1, heights.end(), height) - heights.begin() - 1].push_back(
        contour);
    for (const Vector& point : contour->points) {
      if (std::abs(point.dot(normal) - height) > slice.spacing[2] / 2)
        throw Error("The contours of one structure are not in parallel planes.");
      beyond = beyond || !image.grid.contains(nearestVoxel(image.grid.toIndex({point.values()})));
    }
  }
  PlaneStack planes(heights, usualGap(heights, slice.spacing[2]));
  planes.adoptFrames(contents, &image, normal);
  for (std::size_t plane = 0; plane < heights.size(); ++plane) {
    Geometry here = slice;
    here.origin = {(originOf(slice) + normal * (heights[plane] - originOf(slice).dot(normal))).values()};
    voxels.add(contours[0]->segment, fillPlane(byPlane[plane], planes.slab(here)));
  }
  return beyond;
}

}  // namespace

SegmentVoxels fillContours(const Contents& contents, const ImageSource& image, Warnings& warnings) {
  if (!image.grid.orientationKnown)
    throw Error("Contours go by position, and the image does not say where it lies.");
  std::map<std::int32_t, Contours> bySegment;
  for (const Contour& contour : contents.contours) bySegment[contour.segment].push_back(&contour);
  SegmentVoxels voxels{image.grid};
  int cutOff = 0;
  std::int64_t total = 0;
  for (const auto& segment : bySegment) {
    cutOff += fillSegment(segment.second, contents, image, voxels) ? 1 : 0;
    total += voxels.bySegment.at(segment.first).insideCount();
  }
  if (cutOff > 0 && total == 0)
    throw Error("The contours lie wholly outside the image. Check that they belong to it.");
  if (cutOff > 0)
    warnings.push_back(fmt::format("{} of {} structures reach beyond the image, and were cut at its edge.",
                                   cutOff, bySegment.size()));
  return voxels;
}

}  // namespace isofront::dicom_labels
