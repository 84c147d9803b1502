#include "core/io/labels/dicom_labels.h"

#include <fmt/format.h>

#include <fstream>

#include "core/image/placement.h"
#include "core/io/files/helper_process.h"
#include "core/io/labels/names.h"

namespace isofront {
namespace {

dicom_labels::Contents askForContents(const std::filesystem::path& path, const Progress& progress) {
  constexpr std::uint64_t kRoomToInflate = 128 << 20;
  HelperProcess helper(kDicomLabelHelper);
  try {
    const std::uint64_t bytes = std::filesystem::file_size(path) + kRoomToInflate;
    return dicom_labels::Archive::unpack<dicom_labels::Contents>(
        helper.ask(dicom_labels::kRead + path.string(), bytes, progress));
  } catch (const HelperFailure& failure) {
    throw Error(fmt::format("As DICOM, {}.", failure.what()));
  }
}

void requireSameFrameOfReference(const dicom_labels::Contents& contents, const ImageSource* image) {
  if (image == nullptr || !image->dicom) return;
  const std::string& own = image->dicom->frameOfReferenceUid;
  if (own.empty() || contents.frameOfReferenceUid.empty() || own == contents.frameOfReferenceUid) return;
  throw Error(
      "They were drawn in another frame of reference than the image's. Open the series that they belong to. "
      "If "
      "you know that the positions agree, convert the image to NIfTI first.");
}

}  // namespace

void dicom_labels::SegmentVoxels::add(std::int32_t segment, const SparseMask& voxels) {
  SparseMask& all = bySegment.try_emplace(segment, grid).first->second;
  all = all.united(placeVoxels(voxels, grid));
}

DicomLabelKind dicomLabelKind(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path)) return DicomLabelKind::None;
  std::string start(1024, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  // With or without a preamble, the first storage class that a DICOM file names is its own.
  const bool dicom = start.substr(128, 4) == "DICM" || start.starts_with(std::string_view("\x08\0", 2));
  constexpr std::string_view kStorage = "1.2.840.10008.5.1.4.1.1.";
  const std::size_t at = start.find(kStorage);
  if (!dicom || at == std::string::npos) return DicomLabelKind::None;
  const std::string_view sopClass = std::string_view(start).substr(at + kStorage.size());
  if (sopClass.starts_with("66.4") || sopClass.starts_with("66.7")) return DicomLabelKind::Frames;
  return sopClass.starts_with("481.3") ? DicomLabelKind::Contours : DicomLabelKind::None;
}

LabelSet readDicomLabels(const std::filesystem::path& path, const ImageSource* image, Warnings& warnings,
                         const Progress& progress) {
  const dicom_labels::Contents contents = askForContents(path, progress);
  requireSameFrameOfReference(contents, image);
  warnings.append_range(contents.warnings);
  if (contents.frames.empty() && image == nullptr) throw Error("It has no frames.");
  dicom_labels::SegmentVoxels voxels = contents.frames.empty() ? fillContours(contents, *image, warnings)
                                                               : stackFrames(contents, image, warnings);
  std::vector<Label> labels;
  for (const dicom_labels::Segment& segment : contents.segments) {
    LabelStyle style = LabelStyle::standard(std::max(segment.value, 1));
    style.value = segment.value;
    if (!segment.name.empty()) style.name = segment.name;
    if (segment.hasColour) style.colour = segment.colour;
    const auto found = voxels.bySegment.extract(segment.number);
    labels.push_back({style, found ? found.mapped() : SparseMask(voxels.grid)});
  }
  if (!voxels.bySegment.empty()) {
    throw Error(fmt::format("It is damaged: segment {} has voxels, but is not described.",
                            voxels.bySegment.begin()->first));
  }
  return withDistinctValues(voxels.grid, std::move(labels), warnings);
}

}  // namespace isofront
