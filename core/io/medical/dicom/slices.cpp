// Where each frame of a file lies.

#include "core/io/medical/dicom/stack.h"

namespace isofront::medical {
namespace {

std::array<double, 3> statedSpacing(const DicomAttributes& frame) {
  std::array<double, 3> spacing{0, 0, std::abs(frame.number(Tag::kSpacingBetweenSlices))};
  if (spacing[2] == 0) spacing[2] = std::abs(frame.number(Tag::kSliceThickness));
  for (const Tag tag : {Tag::kPixelSpacing, Tag::kImagerPixelSpacing}) {
    const std::vector<double> pixel = frame.numbers(tag);  // Between rows, then between columns.
    if (!pixel.empty() && pixel.front() > 0 && pixel.back() > 0)
      return {pixel.back(), pixel.front(), spacing[2]};
  }
  if (frame.has(Tag::kRegionsDiffer)) return spacing;
  return {10 * std::abs(frame.number(Tag::kRegionDeltaX)), 10 * std::abs(frame.number(Tag::kRegionDeltaY)),
          spacing[2]};
}

DicomSlice describeFrame(const DicomFile& file, const DicomAttributes& frame, int index) {
  DicomSlice slice{.file = &file,
                   .index = index,
                   .columns = file.whole(Tag::kColumns),
                   .rows = file.whole(Tag::kRows),
                   .spacing = statedSpacing(frame),
                   .rescale = {frame.number(Tag::kRescaleSlope, frame.number(Tag::kDoseScaling, 1)),
                               frame.number(Tag::kRescaleIntercept)},
                   .order = {frame.whole(Tag::kEchoNumber),
                             frame.whole(Tag::kTemporalIndex, frame.whole(Tag::kTemporalPosition)),
                             frame.whole(Tag::kInstanceNumber), index}};
  slice.firstPixel = std::int64_t{index} * slice.columns * slice.rows;
  if (slice.rescale.slope == 0) slice.rescale.slope = 1;
  if (channelsOf(file) > 1) slice.rescale = {};
  const std::vector<double> position = frame.numbers(Tag::kPosition);
  const std::vector<double> cosines = frame.numbers(Tag::kOrientation);
  if (position.size() != 3 || cosines.size() != 6) return slice;
  const Vector alongRow = Vector{cosines[0], cosines[1], cosines[2]}.unit();
  const Vector downColumn = Vector{cosines[3], cosines[4], cosines[5]}.unit();
  slice.position = {position[0], position[1], position[2]};
  slice.placed = alongRow.cross(downColumn).length() > 0.5 && std::isfinite(slice.position.length());
  if (slice.placed) slice.axes = {alongRow, downColumn};
  return slice;
}

/// A Siemens mosaic is placed as if the whole sheet were one slice with the first tile's centre.
std::vector<DicomSlice> tilesOf(const DicomFile& file, const DicomSlice& sheet) {
  const int count = file.whole(Tag::kMosaicTiles);
  if (count < 1)
    throw Unreadable("it is a mosaic whose number of tiles was removed. Export it with its private tags");
  const int side = static_cast<int>(std::ceil(std::sqrt(count)));
  if (sheet.columns % side != 0 || sheet.rows % side != 0) failDamaged("its tiles do not fit its mosaic");
  Vector normal = sheet.axes[0].cross(sheet.axes[1]).unit();
  const std::vector<double> stated = file.numbers(Tag::kMosaicNormal);
  if (stated.size() >= 3 && normal.dot({stated[0], stated[1], stated[2]}) < 0) normal = normal * -1;

  DicomSlice first = sheet;
  first.columns /= side;
  first.rows /= side;
  first.position = sheet.position + sheet.axes[0] * (sheet.spacing[0] * (sheet.columns - first.columns) / 2) +
                   sheet.axes[1] * (sheet.spacing[1] * (sheet.rows - first.rows) / 2);
  std::vector<DicomSlice> tiles(count, first);
  for (int n = 0; n < count; ++n) {
    tiles[n].index = tiles[n].order[3] = n;
    tiles[n].firstPixel = std::int64_t{n / side} * first.rows * sheet.columns + n % side * first.columns;
    tiles[n].position = first.position + normal * (n * sheet.spacing[2]);
  }
  return tiles;
}

}  // namespace

int channelsOf(const DicomFile& file) {
  return file.text(Tag::kPhotometric) == "PALETTE COLOR" ? 3 : file.whole(Tag::kSamplesPerPixel, 1);
}

std::vector<DicomSlice> slicesOf(const DicomFile& file) {
  const int frames = std::max(1, file.whole(Tag::kFrameCount, 1));
  checkLimits({file.whole(Tag::kColumns), file.whole(Tag::kRows), frames}, 1, 1);
  if (file.text(Tag::kImageType).contains("MOSAIC")) return tilesOf(file, describeFrame(file, file, 0));

  const bool grouped = std::ssize(file.frames) >= frames;
  // Without functional groups, only doses and reconstructed NM say where their further frames lie.
  const std::vector<double> offsets = file.numbers(Tag::kGridFrameOffsets);
  const double step = file.text(Tag::kModality) == "NM" ? file.number(Tag::kSpacingBetweenSlices) : 0;
  const DicomSlice first = describeFrame(file, file, 0);
  std::vector<DicomSlice> slices(frames, first);
  for (int n = 0; n < frames; ++n) {
    DicomSlice& slice = slices[n];
    if (grouped) {
      DicomAttributes frame{file.frames[n]};
      frame.values.insert(file.values.begin(), file.values.end());
      slice = describeFrame(file, frame, n);
      continue;
    }
    slice.index = slice.order[3] = n;
    slice.firstPixel = std::int64_t{n} * first.columns * first.rows;
    const bool listed = std::ssize(offsets) >= frames;
    slice.position =
        first.position + first.axes[0].cross(first.axes[1]) * (listed ? offsets[n] - offsets[0] : n * step);
    slice.placed = first.placed && (frames == 1 || listed || step != 0);
  }
  return slices;
}

}  // namespace isofront::medical
