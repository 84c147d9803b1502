#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/image/image.h"
#include "core/io/medical/source.h"
#include "core/scene/units.h"

namespace isofront {

/// How a radar scene's pixels are returned.
enum class SceneValues {
  Own,       ///< As float32 in the file's units, with NaN for all that is no data.
  Decibels,  ///< Likewise in dB, for display.
  Stored,    ///< In the stored type where nothing is tagged as no data, and with zero borders as they are.
  Plain      ///< As Own, for an image that is not radar. Zero borders are data.
};

struct ReadOptions {
  std::string series;                  ///< The UID of a DICOM series. Needed where a folder holds several.
  std::optional<std::int64_t> volume;  ///< Of a 4D image, from 0. Default: the first, with a warning.
  /// From 0. Default: the brightness of a colour picture, else the first channel, with a warning.
  std::optional<std::int64_t> channel;
  bool allChannels = false;  ///< Fill LoadedImage::parts with each channel, unless `channel` is set.
  bool allVolumes = false;   ///< Likewise with each volume, unless `volume` is set.
  bool suv = false;          ///< PET as body-weight SUV. An Error says why, where that cannot be had.
  bool labels = false;       ///< The values are labels: resampling takes the nearest voxel and pads with 0.
  Progress progress;

  /// In place of `channel`: a number from 1, a colour, or a radar scene's polarisation or band name. With
  /// "all", a scene's bands are the slices of a volume.
  std::string band;
  std::optional<SarUnits> units;  ///< Stating them makes a radar scene of an image in any format.
  SceneValues sceneValues = SceneValues::Own;
  bool allBands = false;         ///< As `allChannels`, for radar scenes only.
  std::optional<Region> window;  ///< Of a radar scene: read only these pixels.
  std::int64_t mostPixels = 0;   ///< If not 0, a radar scene with more is read as an overview.
  /// If both are georeferenced, the image is warped onto this one's grid.
  const ImageSource* onto = nullptr;
};

struct LoadedImage {
  Image image;               ///< In its stored pixel type, unless rescaled. The first of `parts`.
  std::vector<Image> parts;  ///< What was asked for: volume after volume, each with its channels.
  ImageSource source;
  Warnings warnings;
};

/// Reads a file of any format in docs/formats.md, or a DICOM folder, onto an orthonormal LPS grid.
/// Throws Error for a file that is missing, damaged or past the limits, UsageError for a choice that is
/// needed or out of range, and Cancelled. Several threads may read at once.
LoadedImage readImage(const std::filesystem::path& path, const ReadOptions& options = {});

struct DicomSeries {
  std::string uid;
  std::string description;
  std::string modality;
  int number = 0;
  Size size{};  ///< As stored, before any resampling.
  std::int64_t volumes = 1;
  std::int64_t files = 0;
  std::string refusal;  ///< Why it is no volume, as a clause; empty where it can be opened.
  Image thumbnail;      ///< The middle slice in uint8, at most 128 square pixels a side; else empty.
};

/// The image series in and below a folder, or of a DICOMDIR, by study and number. Empty for any other path.
std::vector<DicomSeries> listDicomSeries(const std::filesystem::path& path, bool thumbnails = false,
                                         const Progress& progress = {});

/// What readImage() throws where a folder holds several series and none was chosen.
class SeriesChoiceNeeded : public UsageError {
 public:
  SeriesChoiceNeeded(const std::string& message, std::vector<DicomSeries> found)
      : UsageError(message), series(std::move(found)) {}
  std::vector<DicomSeries> series;  ///< Without thumbnails.
};

}  // namespace isofront
