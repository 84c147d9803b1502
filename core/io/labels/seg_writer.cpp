// Writes a binary DICOM SEG. The helper makes everything up to the pixel data, which is then streamed frame
// by frame.

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/image/placement.h"
#include "core/image/regions.h"
#include "core/io/files/helper_process.h"
#include "core/io/labels/dicom_labels.h"
#include "core/io/labels/names.h"
#include "core/io/labels/planes.h"

namespace isofront::dicom_labels {
namespace {

/// A segment's label has at most 64 bytes, and no backslash.
Segment segmentOf(const LabelStyle& style, std::int32_t number, Warnings& warnings) {
  std::string name = withoutCharacters(withoutCharacters(style.name, "", ' '), "\\", '/');
  std::size_t length = std::min<std::size_t>(name.size(), 64);
  while (length > 0 && (name[length] & 0xC0) == 0x80) --length;  // Not within a character.
  name.resize(length);
  if (name.find_first_not_of(' ') == std::string::npos) name = LabelStyle::standard(style.value).name;
  if (name != style.name)
    warnings.push_back(fmt::format("DICOM cannot hold the name '{}'. It became '{}'.", style.name, name));
  return {number, style.value, name, true, style.colour};
}

SegPlan planSlices(const ImageSource& image) {
  const std::vector<SourceFrame>& frames = image.dicom->frames;
  SegPlan plan{.sourceFile = frames.at(0).file.string(),
               .columns = static_cast<std::uint16_t>(frames[0].geometry.size[0]),
               .rows = static_cast<std::uint16_t>(frames[0].geometry.size[1])};
  std::vector<double> heights;
  heights.reserve(frames.size());
  for (const SourceFrame& frame : frames)
    heights.push_back(originOf(frame.geometry).dot(axisOf(frames[0].geometry, 2)));
  std::vector<double> gaps = gapsBetween(distinctHeights(std::move(heights)));
  std::ranges::sort(gaps);
  plan.evenlySpaced = !image.resampled || gaps.empty() || gaps.back() - gaps.front() <= kSamePlane;
  const double step = plan.evenlySpaced ? image.grid.spacing[2] : gaps.back();
  for (const SourceFrame& frame : frames) {
    const Geometry& grid = frame.geometry;
    const FramePlace place{
        originOf(grid), axisOf(grid, 0), axisOf(grid, 1), {grid.spacing[0], grid.spacing[1], step}};
    plan.slices.push_back({place, frame.sopClassUid, frame.sopInstanceUid, frame.frame});
  }
  return plan;
}

/// The grid on which a frame is sampled: the image's own slice, unless that was resampled.
Geometry samplingGrid(const ImageSource& image, std::int64_t slice) {
  if (image.resampled) return image.dicom->frames[slice].geometry;
  return image.grid.cropped(sliceOf(image.grid.region(), 2, slice));
}

/// Frames follow each other without padding, the first pixel in the lowest bit.
void appendPixels(PendingFile& file, const std::vector<SparseMask>& frames, const Progress& progress) {
  const Geometry& grid = frames[0].geometry();
  const std::int64_t bytes = (grid.voxelCount() * std::ssize(frames) + 15) / 16 * 2;
  if (bytes >= std::numeric_limits<std::uint32_t>::max()) file.fail("DICOM holds at most 4 GB of pixels");
  const std::array<std::uint32_t, 3> pixelDataElement{0x0010'7FE0, 'O' | 'B' << 8,
                                                      static_cast<std::uint32_t>(bytes)};
  file.append(std::as_bytes(std::span(pixelDataElement)));
  constexpr std::int64_t kBatch = 16;  // So many frames always fill an even number of bytes.
  std::vector<std::byte> bits;
  for (std::int64_t first = 0; first < std::ssize(frames); first += kBatch) {
    progress.report(static_cast<double>(first) / static_cast<double>(frames.size()));
    const std::int64_t count = std::min(kBatch, std::ssize(frames) - first);
    bits.assign((grid.voxelCount() * count + 15) / 16 * 2, std::byte{0});
    for (std::int64_t frame = 0; frame < count; ++frame) {
      frames[first + frame].forEachRun(grid.region(), [&](const Index& start, std::int64_t length) {
        const std::int64_t bit = frame * grid.voxelCount() + grid.offset(start);
        std::uint64_t run = ((std::uint64_t{1} << length) - 1) << bit % 8;  // A run has at most 32 voxels.
        for (std::int64_t at = bit / 8; run != 0; ++at, run >>= 8) bits[at] |= static_cast<std::byte>(run);
      });
    }
    file.append(bits);
  }
}

}  // namespace
}  // namespace isofront::dicom_labels

namespace isofront {

Warnings writeDicomSeg(const std::filesystem::path& target, const LabelSet& labels, const ImageSource* image,
                       const Progress& progress) {
  using namespace dicom_labels;
  if (image == nullptr || !image->dicom)
    throw UsageError("DICOM SEG needs the DICOM series that the labels belong to.");
  if (!image->grid.orientationKnown)
    throw UsageError("DICOM SEG needs an image that says where its frames lie. Save as .seg.nrrd.");
  checkOutput(target, image->files);
  Warnings warnings;
  const LabelSet placed = placeLabels(labels, image->grid, warnings);
  if (image->resampled)
    warnings.emplace_back("The labels were mapped back to the source's frames by nearest voxel.");
  SegPlan plan = planSlices(*image);
  std::vector<SparseMask> frames;
  std::int64_t voxels = 0;
  for (const Label& label : placed.labels()) {
    progress.report(0.4 * static_cast<double>(plan.segments.size()) /
                    static_cast<double>(placed.labels().size()));
    const auto number = static_cast<std::uint16_t>(plan.segments.size() + 1);
    plan.segments.push_back(segmentOf(label.style, number, warnings));
    voxels += label.voxels.insideCount();
    for (std::uint32_t slice = 0; slice < plan.slices.size(); ++slice) {
      SparseMask frame = placeVoxels(label.voxels, samplingGrid(*image, slice));
      // Among uneven gaps, a missing frame could not be told from a wide gap.
      if (frame.insideCount() == 0 && (plan.evenlySpaced || label.voxels.insideCount() == 0)) continue;
      plan.frames.push_back({number, slice});
      frames.push_back(std::move(frame));
    }
  }
  plan.overlap = voxels > placed.allVoxels().insideCount();

  PendingFile file(target);
  if (frames.empty()) file.fail("every label is empty, and DICOM SEG needs a frame");
  try {
    constexpr std::uint64_t kBytesPerFrame = 2048;
    file.append(
        HelperProcess(kDicomLabelHelper)
            .ask(kDescribe + Archive::pack(plan), frames.size() * kBytesPerFrame, progress.stage(0.4, 0.6)));
  } catch (const HelperFailure& failure) {
    file.fail(fmt::format("the source '{}' must be read again, but {}", plan.sourceFile, failure.what()));
  }
  appendPixels(file, frames, progress.stage(0.6, 1));
  file.commit();
  return warnings;
}

}  // namespace isofront
