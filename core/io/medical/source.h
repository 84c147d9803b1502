#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/image/geometry.h"
#include "core/io/files/safe_write.h"

namespace isofront {

using HeaderKeys = std::map<std::string, std::string>;

/// The fields of a NIfTI header that place its grid, as stored (RAS, in the file's unit).
struct NiftiForms {
  int qformCode = 0;
  int sformCode = 0;
  int units = 0;                       ///< xyzt_units.
  std::array<double, 4> pixdim{};      ///< qfac, then the spacing.
  std::array<double, 6> quaternion{};  ///< b, c, d, then the offset.
  std::array<double, 12> sform{};      ///< Three rows.
};

/// One slice of a DICOM volume, where the scanner put it.
struct SourceFrame {
  std::filesystem::path file;
  int frame = 0;  ///< Within a multi-frame file or a mosaic, from 0.
  std::string sopClassUid;
  std::string sopInstanceUid;
  Geometry geometry;  ///< One slice thick. The image's own slice of the same number, unless resampled.
};

struct DicomSource {
  std::string seriesUid;
  std::string frameOfReferenceUid;
  std::vector<SourceFrame> frames;  ///< Of the chosen volume, in the order of k.
};

struct SceneSource;

/// What is known of an image beyond its voxels. It holds no patient's name or identifier.
struct ImageSource {
  std::string format;  ///< "NIfTI-1", "DICOM" and so on.
  Paths files;         ///< Every file that was read, for checkOutput().
  Geometry grid;       ///< That of the image as returned.
  int dimensions = 3;  ///< 2 where the file itself has no third axis.
  std::int64_t volumes = 1;
  std::int64_t channels = 1;
  bool colour = false;     ///< The first three channels are red, green and blue.
  bool resampled = false;  ///< The file was sheared or unevenly spaced.
  bool inverted = false;   ///< Low values are to be shown bright (MONOCHROME1).
  std::string modality;    ///< DICOM's code, such as "CT"; else empty.
  std::string unit;        ///< "HU", "Bq/ml", "SUV"; empty where unknown.
  bool suvAvailable = false;
  /// The lowest and highest value that the file suggests showing.
  std::optional<std::array<double, 2>> window;
  HeaderKeys keys;  ///< NRRD's key/value pairs.
  std::optional<NiftiForms> nifti;
  std::optional<DicomSource> dicom;
  std::shared_ptr<const SceneSource> scene;  ///< Of a radar or georeferenced image: scenes/scene_source.h.
};

}  // namespace isofront
