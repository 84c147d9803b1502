#include "core/io/labels/label_files.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/image/placement.h"
#include "core/io/geo/geo_write.h"
#include "core/io/labels/dicom_labels.h"
#include "core/io/labels/fractions.h"
#include "core/io/labels/layers.h"
#include "core/io/medical/read.h"
#include "core/io/medical/write.h"

namespace isofront {
namespace {

/// Each colour but black is a label of that colour, numbered in the order of the colours. Greys keep their
/// values.
LabelSet labelsByColour(const std::vector<Image>& channels) {
  const auto isRed = [&](int channel) {
    return std::ranges::equal(channels[channel].bytes(), channels[0].bytes());
  };
  if (isRed(1) && isRed(2)) return LabelSet::fromLabelMap(channels[0]);
  if (channels[0].type() != PixelType::UInt8) throw Error("Labels in colour must have 8 bits a channel.");
  Image packed(channels[0].geometry(), PixelType::Int32);
  const auto colours = packed.voxels<std::int32_t>();
  for (int channel = 0; channel < 3; ++channel) {
    std::transform(colours.begin(), colours.end(), channels[channel].voxels<std::uint8_t>().begin(),
                   colours.begin(),
                   [](std::int32_t colour, std::uint8_t part) { return colour << 8 | part; });
  }
  const LabelSet found = LabelSet::fromLabelMap(packed);
  if (found.labels().size() > 255)
    throw Error("It has more than 255 colours, so it is a picture and no label map.");
  LabelSet labels(packed.geometry());
  for (const Label& label : found.labels()) {
    LabelStyle style = LabelStyle::standard(labels.unusedValue());
    for (int channel = 0; channel < 3; ++channel)
      style.colour[channel] = label.style.value >> (16 - 8 * channel) & 0xFF;
    labels.put({style, label.voxels});
  }
  return labels;
}

void findLabels(LoadedImage& file, LoadedLabels& loaded) {
  if (file.source.colour) {
    loaded.labels = labelsByColour(file.parts);
    return;
  }
  const ValueKind kind = valueKindOf(file.image);
  if (kind == ValueKind::LevelSet || kind == ValueKind::Interpolated) {
    const bool phi = kind == ValueKind::LevelSet;
    if (phi) loaded.levelSet = file.image;
    loaded.labels = LabelSet(file.image.geometry());
    loaded.labels.put({LabelStyle::standard(1),
                       phi ? SparseMask::whereNegative(file.image) : interpolatedMask(file.image)});
    loaded.warnings.emplace_back(
        phi ? "The file holds negative values and fractions, so it was read as φ: inside where negative."
            : "The file holds a mask that was interpolated, and was read as inside from 0.5 up.");
    return;
  }
  if (kind == ValueKind::WithNegatives)
    loaded.warnings.emplace_back("Negative values are no labels, and were read as background.");
  loaded.labels = labelsFromLayers(file.parts, file.source.keys, loaded.warnings);
}

/// Runs a step whose errors name no file.
template <class Step>
void namingFile(const std::filesystem::path& path, Step step) {
  try {
    step();
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    throw Error(fmt::format("Cannot read labels from '{}'. {}", path.string(), error.what()));
  }
}

}  // namespace

LoadedLabels readLabels(const std::filesystem::path& path, const LabelReadOptions& options) {
  LoadedLabels loaded;
  const Progress reading = options.progress.stage(0, 0.8);
  const DicomLabelKind kind = dicomLabelKind(path);
  if (kind == DicomLabelKind::None) {
    LoadedImage file = readImage(path, {.allChannels = true,
                                        .allVolumes = true,
                                        .labels = true,
                                        .progress = reading,
                                        .onto = options.image});
    loaded.source = file.source;
    loaded.warnings = file.warnings;
    namingFile(path, [&] { findLabels(file, loaded); });
  } else {
    if (kind == DicomLabelKind::Contours && options.image == nullptr) {
      throw UsageError(fmt::format(
          "'{}' is an RTSTRUCT, which has no grid. Name the image that it belongs to.", path.string()));
    }
    namingFile(path, [&] { loaded.labels = readDicomLabels(path, options.image, loaded.warnings, reading); });
    loaded.source = {.format = kind == DicomLabelKind::Contours ? "DICOM RTSTRUCT" : "DICOM SEG",
                     .files = {path},
                     .grid = loaded.labels.geometry()};
  }
  // A file cropped to one slice of a volume must not pass for 2D, nor a frame of a 2D image for a volume.
  if (options.image != nullptr &&
      (!options.keepGrid || loaded.labels.geometry().is2d() != options.image->grid.is2d())) {
    namingFile(path,
               [&] { loaded.labels = placeLabels(loaded.labels, options.image->grid, loaded.warnings); });
  }
  options.progress.report(1);
  return loaded;
}

const std::vector<std::string>& labelSuffixes() {
  static const std::vector<std::string> kSuffixes = [] {
    std::vector<std::string> suffixes{".seg.nrrd", ".dcm"};
    suffixes.append_range(imageSuffixes());
    suffixes.append_range(polygonSuffixes());
    return suffixes;
  }();
  return kSuffixes;
}

bool keepsLabelStyles(const std::filesystem::path& target) {
  const std::string suffix = requireSuffix(target, labelSuffixes());
  return suffix == ".seg.nrrd" || suffix == ".dcm";
}

Warnings writeLabels(const std::filesystem::path& target, const LabelSet& labels, const ImageSource* image,
                     const Progress& progress) {
  const std::string suffix = requireSuffix(target, labelSuffixes());
  if (suffix == ".dcm") return writeDicomSeg(target, labels, image, progress);
  WriteOptions options{.source = image, .compress = true, .progress = progress};
  if (suffix == ".seg.nrrd") return writeChannels(target, layersFromLabels(labels, options.keys), options);
  for (const Label& label : labels.labels()) options.valueNames[label.style.value] = label.style.name;
  Warnings warnings;
  const Warnings more = writeImage(target, labels.toLabelMap(warnings), options);
  warnings.append_range(more);
  return warnings;
}

}  // namespace isofront
