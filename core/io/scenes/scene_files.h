#pragma once

#include "core/io/medical/read.h"
#include "core/scene/scene.h"

namespace isofront {

struct BandChoice {
  std::string band;  ///< A number from 1, a polarisation or a name. By default the first.
  std::optional<SarUnits> units;
  bool preferCrossPolarised = false;  ///< Without `band`, take VH or HV where there is one.
};

/// Whether readImage() hands the file to GDAL.
bool isSceneFile(const std::filesystem::path& path);

/// One band of a radar file, to be read by windows, or of any other 2D image, which is read at once. Throws
/// as readImage() does.
ScenePointer openScene(const std::filesystem::path& path, const BandChoice& options, Warnings& warnings);

/// Says which band was taken, where the file has others that would have done as well.
std::string bandChoiceWarning(const SceneInfo& scene);

/// Makes a volume of the image and further dates, one slice each, warped onto its grid and in its units.
/// `options` pick each file's band.
void stackDates(LoadedImage& first, const Paths& dates, const ReadOptions& options);

}  // namespace isofront
