#pragma once

// Small, whole files, which between them use most of what each reader knows.

#include <filesystem>
#include <string>
#include <vector>

namespace isofront::test::sample {

using Files = std::vector<std::string>;

std::string bytesOf(const std::filesystem::path& file);
/// What headers with detached voxels find beside them: image.img, image.raw, and part1.raw to part3.raw.
void putDataFiles(const std::filesystem::path& folder);

Files nifti();
Files analyze();
Files nrrd();
Files metaImage();
Files mgh();
Files gipl();
Files tiff();
Files png();
Files dicom();
/// Each of 4 × 3 pixels.
Files losslessJpeg();
Files segNrrd();
Files dicomSeg();
Files labelTable();
Files seeds();
Files recipe();
/// Unpacked.
Files project();

}  // namespace isofront::test::sample
