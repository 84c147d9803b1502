#include <dcmtk/dcmiod/cielabutil.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/error.h"
#include "core/image/runs.h"
#include "core/io/labels_helper/dataset.h"

namespace isofront::dicom_labels {
namespace {

Segment readSegment(DcmItem* item) {
  const std::int32_t number = wholeOf(item, DCM_SegmentNumber);
  Segment segment{number, number, textOf(item, DCM_SegmentLabel)};
  const std::string description = textOf(item, DCM_SegmentDescription);
  if (description.starts_with(kValuePrefix)) {
    std::from_chars(description.data() + kValuePrefix.size(), description.data() + description.size(),
                    segment.value);
  }
  const std::vector<double> lab = numbersOf(item, DCM_RecommendedDisplayCIELabValue);
  if (lab.size() != 3) return segment;
  std::array<double, 3> rgb{};
  IODCIELabUtil::dicomLab2RGB(rgb[0], rgb[1], rgb[2], lab[0], lab[1], lab[2]);
  segment.hasColour = true;
  for (int channel = 0; channel < 3; ++channel)
    segment.colour[channel] = std::lround(255 * std::clamp(rgb[channel], 0.0, 1.0));
  return segment;
}

/// The functional groups of one frame: its own, else the shared ones.
struct FrameGroups {
  DcmItem* own;
  DcmItem* shared;

  [[nodiscard]] DcmItem* operator[](const DcmTagKey& group) const {
    DcmItem* item = firstOf(own, group);
    return item != nullptr ? item : firstOf(shared, group);
  }
};

FramePlace readPlace(const FrameGroups& groups) {
  const auto position = numbersOf(groups[DCM_PlanePositionSequence], DCM_ImagePositionPatient);
  const auto axes = numbersOf(groups[DCM_PlaneOrientationSequence], DCM_ImageOrientationPatient);
  const auto spacing = numbersOf(groups[DCM_PixelMeasuresSequence], DCM_PixelSpacing);
  if (position.size() != 3 || axes.size() != 6 || spacing.size() != 2)
    throw Error("its frames do not say where they lie");
  const auto product = [&](int a, int b) {
    return axes[a] * axes[b] + axes[a + 1] * axes[b + 1] + axes[a + 2] * axes[b + 2];
  };
  const double skew = std::abs(product(0, 0) - 1) + std::abs(product(3, 3) - 1) + std::abs(product(0, 3));
  if (skew > 0.01 || std::min(spacing[0], spacing[1]) < 1e-6)
    throw Error("it is damaged: a frame has no valid orientation or spacing");
  auto step = numbersOf(groups[DCM_PixelMeasuresSequence], DCM_SpacingBetweenSlices);
  if (step.empty()) step = numbersOf(groups[DCM_PixelMeasuresSequence], DCM_SliceThickness);
  // PixelSpacing gives the distance between rows first.
  return {{position[0], position[1], position[2]},
          {axes[0], axes[1], axes[2]},
          {axes[3], axes[4], axes[5]},
          {spacing[1], spacing[0], step.empty() ? 0 : std::abs(step[0])}};
}

/// The decoded pixels of all frames.
class SegPixels {
 public:
  SegPixels(DcmDataset& dataset, std::int64_t count) : bits_(wholeOf(&dataset, DCM_BitsAllocated)) {
    if (bits_ != 1 && bits_ != 8 && bits_ != 16) throw Error("its pixels do not have 1, 8 or 16 bits");
    if (dataset.chooseRepresentation(EXS_LittleEndianExplicit, nullptr).bad()) {
      throw Error("it is damaged, or compressed with neither deflate, RLE nor JPEG-LS");
    }
    DcmElement* element = nullptr;
    if (dataset.findAndGetElement(DCM_PixelData, element).bad() ||
        std::int64_t{element->getLength()} * 8 / bits_ < count || element->getUint8Array(bytes_).bad() ||
        bytes_ == nullptr) {
      throw Error("it is cut short: it holds fewer pixels than its header states");
    }
  }

  /// Fills `values` from pixel `first` on. Returns false, and leaves them alone, if all are certainly 0.
  bool unpack(std::int64_t first, std::vector<std::uint16_t>& values) const {
    const Uint8* begin = bytes_ + first * bits_ / 8;
    const Uint8* end = bytes_ + ((first + std::ssize(values)) * bits_ + 7) / 8;
    if (*begin == 0 && std::equal(begin + 1, end, begin)) return false;
    for (std::int64_t at = first; std::uint16_t& value : values) {
      value = bits_ == 1   ? bytes_[at >> 3] >> (at & 7) & 1
              : bits_ == 8 ? bytes_[at]
                           : bytes_[2 * at] | bytes_[2 * at + 1] << 8;
      ++at;
    }
    return true;
  }

 private:
  std::int32_t bits_;
  Uint8* bytes_ = nullptr;
};

}  // namespace

Contents readSeg(DcmDataset& dataset) {
  Contents contents{
      .frameOfReferenceUid = textOf(&dataset, DCM_FrameOfReferenceUID),
      .seriesUid = textOf(firstOf(&dataset, DCM_ReferencedSeriesSequence), DCM_SeriesInstanceUID),
      .columns = static_cast<std::uint16_t>(wholeOf(&dataset, DCM_Columns)),
      .rows = static_cast<std::uint16_t>(wholeOf(&dataset, DCM_Rows))};
  const std::vector<DcmItem*> frames = itemsOf(&dataset, DCM_PerFrameFunctionalGroupsSequence);
  const std::int64_t count = std::int64_t{contents.columns} * contents.rows * std::ssize(frames);
  if (count == 0 || std::ssize(frames) != wholeOf(&dataset, DCM_NumberOfFrames)) {
    throw Error("it is cut short or damaged: it does not describe as many frames as its header states");
  }
  const SegPixels pixels(dataset, count);
  const std::string type = textOf(&dataset, DCM_SegmentationType);
  const bool labelMap = type == "LABELMAP";
  const std::int32_t threshold =
      type == "FRACTIONAL" ? std::max(1, (wholeOf(&dataset, DCM_MaximumFractionalValue) + 1) / 2) : 1;
  if (threshold > 1)
    contents.warnings.emplace_back("The segmentation is fractional. Voxels of one half or more are inside.");
  for (DcmItem* item : itemsOf(&dataset, DCM_SegmentSequence)) {
    if (const Segment segment = readSegment(item); !labelMap || segment.number != 0)
      contents.segments.push_back(segment);
  }

  DcmItem* shared = firstOf(&dataset, DCM_SharedFunctionalGroupsSequence);
  std::vector<std::uint16_t> values(contents.columns);
  std::int64_t first = 0;
  for (DcmItem* item : frames) {
    const FrameGroups groups{item, shared};
    Frame& frame = contents.frames.emplace_back(Frame{readPlace(groups)});
    const auto segment = static_cast<std::uint16_t>(
        wholeOf(groups[DCM_SegmentIdentificationSequence], DCM_ReferencedSegmentNumber));
    for (std::uint16_t row = 0; row < contents.rows; ++row, first += contents.columns) {
      if (!pixels.unpack(first, values)) continue;
      forEachValueRun(
          {{}, {contents.columns, 1, 1}}, values.data(),
          [&](const Index& start, std::int64_t length, std::uint16_t value) {
            if (value < threshold) return;
            frame.runs.push_back({labelMap ? value : segment, row, static_cast<std::uint16_t>(start[0]),
                                  static_cast<std::uint16_t>(length)});
          });
    }
  }
  return contents;
}

}  // namespace isofront::dicom_labels
