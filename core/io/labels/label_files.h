#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/image/label_set.h"
#include "core/io/medical/source.h"

namespace isofront {

struct LabelReadOptions {
  /// The image that the labels belong to. They are placed on its grid by physical position (see placeLabels).
  /// Without it they keep the file's own grid, and an RTSTRUCT, which has none, is refused.
  const ImageSource* image = nullptr;
  /// Leaves labels on the file's own grid wherever it has one, even though `image` is given.
  bool keepGrid = false;
  Progress progress;
};

struct LoadedLabels {
  LabelSet labels;
  Image levelSet;      ///< Where the file holds φ: its values, on its own grid. Its inside is label 1.
  ImageSource source;  ///< Of the label file itself.
  Warnings warnings;
};

/// Reads a label map or φ in any image format, a Slicer .seg.nrrd, a DICOM SEG or an RTSTRUCT, with the names
/// and colours that the file holds. Throws as readImage() does.
LoadedLabels readLabels(const std::filesystem::path& path, const LabelReadOptions& options = {});

/// ".seg.nrrd", ".dcm" (DICOM SEG) and those of images, which get a label map.
const std::vector<std::string>& labelSuffixes();

/// Whether the format that the suffix names keeps names, colours and overlap.
bool keepsLabelStyles(const std::filesystem::path& target);

/// Writes safely (see safe_write.h), in the format that the suffix names. `image` is what the labels were
/// drawn on, if anything: its files are never replaced, NIfTI carries its forms, and DICOM SEG needs it to be
/// DICOM. The warnings say what the format could not hold.
Warnings writeLabels(const std::filesystem::path& target, const LabelSet& labels,
                     const ImageSource* image = nullptr, const Progress& progress = {});

}  // namespace isofront
