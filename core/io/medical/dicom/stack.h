#pragma once

// From the files of a series to volumes of ordered slices.

#include "core/io/medical/dicom/files.h"

namespace isofront::medical {

/// A frame of a file, or a tile of a mosaic.
struct DicomSlice {
  const DicomFile* file = nullptr;
  int index = 0;                ///< Of the frame or tile.
  std::int64_t firstPixel = 0;  ///< Among the file's pixels, whose rows are as long as the file says.
  int columns = 0;
  int rows = 0;
  bool placed = false;  ///< Whether it has a position and an orientation.
  Vector position;
  std::array<Vector, 2> axes{{{1, 0, 0}, {0, 1, 0}}};
  std::array<double, 3> spacing{};  ///< 0 where unknown. The third is only what the file states.
  Rescale rescale;
  std::array<int, 4> order{};  ///< Sorts the slices of one position into volumes.
};

/// The slices of one file. Throws Unreadable.
std::vector<DicomSlice> slicesOf(const DicomFile& file);

struct DicomStack {
  StoredPlacement placement;
  std::vector<std::vector<DicomSlice>> volumes;  ///< Each in the order of k.
  Warnings warnings;
};

/// Throws Unreadable where the files make no volume. Of several files of one instance, the first counts.
/// With `likeFirst`, slices of another orientation or size than the first file's are left out.
DicomStack stackSlices(const std::vector<const DicomFile*>& files, bool likeFirst);

int channelsOf(const DicomFile& file);

/// Decodes on all cores, and applies each slice's rescale. The type is the stored one without any rescale,
/// int16 where a shift leaves all values in its range, and else float32.
std::vector<Image> readSlices(const DicomStack& stack, const Selection& selection, Decoders& decoders,
                              const Progress& progress);

/// The middle slice, from its lowest value to its highest.
Image thumbnailOf(const DicomStack& stack, Decoders& decoders);

/// The factor from a PET file's rescaled values to body-weight SUV.
/// Throws Unreadable, naming what is missing.
double suvFactor(const DicomFile& file, const std::vector<DicomSlice>& series);

}  // namespace isofront::medical
