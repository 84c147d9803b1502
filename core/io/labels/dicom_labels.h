#pragma once

#include "core/base/progress.h"
#include "core/image/label_set.h"
#include "core/io/labels/dicom_messages.h"
#include "core/io/medical/source.h"

namespace isofront {

inline constexpr const char* kDicomLabelHelper = "isofront-dicom-labels";

enum class DicomLabelKind { None, Frames, Contours };

/// From the file's first bytes. None also where it cannot be opened.
DicomLabelKind dicomLabelKind(const std::filesystem::path& path);

/// A SEG comes on its own grid where its frames form one. Contours need `image`, and come on its grid.
/// Errors name no file.
LabelSet readDicomLabels(const std::filesystem::path& path, const ImageSource* image, Warnings& warnings,
                         const Progress& progress);

/// A binary SEG on the frames of `image`, which must be DICOM.
Warnings writeDicomSeg(const std::filesystem::path& target, const LabelSet& labels, const ImageSource* image,
                       const Progress& progress);

namespace dicom_labels {

/// The voxels of each segment that has any, by its number.
struct SegmentVoxels {
  Geometry grid;
  std::map<std::int32_t, SparseMask> bySegment;

  /// Places voxels from any grid, and adds them to a segment.
  void add(std::int32_t segment, const SparseMask& voxels);
};

SegmentVoxels stackFrames(const Contents& contents, const ImageSource* image, Warnings& warnings);
SegmentVoxels fillContours(const Contents& contents, const ImageSource& image, Warnings& warnings);

}  // namespace dicom_labels
}  // namespace isofront
