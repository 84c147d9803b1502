// From the contours of an RTSTRUCT to voxels. A voxel is inside where its centre lies within an odd number of
// the contours of the nearest plane, so that a contour within another is a hole.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/image/placement.h"
#include "core/io/labels/dicom_labels.h"
#include "core/io/labels/planes.h"

namespace isofront::dicom_labels {
namespace {

using Contours = std::vector<const Contour*>;

/// The normal of the contour that encloses most, snapped to an axis of the grid where it nearly is one.
Vector planeNormal(const Contours& contours, const Geometry& grid) {
  Vector largest = plus({}, 1e-9, axisOf(grid, 2));
  for (const Contour* contour : contours) {
    const std::vector<Vector>& points = contour->points;
    Vector area{};
    for (std::size_t next = 2; next < points.size(); ++next) {
      area = plus(area, 1, cross(plus(points[next - 1], -1, points[0]), plus(points[next], -1, points[0])));
    }
    if (dot(area, area) > dot(largest, largest)) largest = area;
  }
  const Vector normal = normalised(largest);
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(dot(normal, axisOf(grid, axis))) > 1 - 1e-6) return axisOf(grid, axis);
  }
  return normal;
}

/// The pixels on which planes are filled: the image's own where they are parallel to its axes, else finer
/// ones. The slice spans the image, and has the image's spacing along the normal as its thickness.
Geometry sliceAcross(const Geometry& grid, const Vector& normal) {
  int across = 0;
  for (int axis = 1; axis < 3; ++axis) {
    if (std::abs(dot(normal, axisOf(grid, axis))) > std::abs(dot(normal, axisOf(grid, across))))
      across = axis;
  }
  const int along = (across + 1) % 3;
  const Vector down = normalised(cross(normal, axisOf(grid, along)));
  FramePlace place{grid.origin.values,
                   cross(down, normal),
                   down,
                   {grid.spacing[along], grid.spacing[(across + 2) % 3], grid.spacing[across]}};
  if (normal != axisOf(grid, across)) place.spacing[0] = place.spacing[1] = grid.finestSpacing() / 2;
  const Geometry pixel = gridOf(place, {1, 1, 1});
  Region cover = coveringRegion(grid, grid.region(), pixel);
  cover.end[2] = cover.begin[2] + 1;
  return pixel.cropped(cover);
}

SparseMask fillPlane(const Contours& contours, const Geometry& slice) {
  const auto firstFrom = [&](double position, int axis) {
    return static_cast<std::int64_t>(
        std::ceil(std::clamp(position, 0.0, static_cast<double>(slice.size[axis]))));
  };
  std::vector<std::pair<std::int64_t, std::int64_t>> crossings;  // A row, and the first pixel past an edge.
  for (const Contour* contour : contours) {
    ContinuousIndex from = slice.toIndex({contour->points.back()});
    for (const Vector& point : contour->points) {
      const ContinuousIndex to = slice.toIndex({point});
      const std::int64_t end = firstFrom(std::max(from[1], to[1]), 1);
      for (std::int64_t row = firstFrom(std::min(from[1], to[1]), 1); row < end; ++row) {
        const double share = (static_cast<double>(row) - from[1]) / (to[1] - from[1]);
        crossings.emplace_back(row, firstFrom(from[0] + share * (to[0] - from[0]), 0));
      }
      from = to;
    }
  }
  std::sort(crossings.begin(), crossings.end());
  SparseMask::Builder builder(slice);
  for (std::size_t entry = 0; entry + 1 < crossings.size(); entry += 2) {
    builder.addRun({crossings[entry].second, crossings[entry].first, 0},
                   crossings[entry + 1].second - crossings[entry].second);
  }
  return builder.finish();
}

double heightOf(const Contour& contour, const Vector& normal) {
  double sum = 0;
  for (const Vector& point : contour.points) sum += dot(point, normal);
  return sum / static_cast<double>(contour.points.size());
}

/// The usual gap between planes. A single gap may be one between two separate pieces, and says nothing.
double usualGap(const std::vector<double>& heights, double otherwise) {
  std::vector<double> gaps = gapsBetween(heights);
  std::sort(gaps.begin(), gaps.end());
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
      if (std::abs(dot(point, normal) - height) > slice.spacing[2] / 2)
        throw Error("The contours of one structure are not in parallel planes.");
      beyond = beyond || !image.grid.contains(nearestVoxel(image.grid.toIndex({point})));
    }
  }
  PlaneStack planes(heights, usualGap(heights, slice.spacing[2]));
  planes.adoptFrames(contents, &image, normal);
  for (std::size_t plane = 0; plane < heights.size(); ++plane) {
    Geometry here = slice;
    here.origin = {plus(slice.origin.values, heights[plane] - dot(slice.origin.values, normal), normal)};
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
