#include "core/io/medical/read.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/io/files/file_names.h"
#include "core/io/geo/scene_file.h"
#include "core/io/medical/arrays/byte_stream.h"
#include "core/io/medical/contents.h"
#include "core/io/medical/resample.h"
#include "core/io/medical/scenes/scenes.h"

namespace isofront {
namespace medical {
namespace {

using namespace std::string_view_literals;

bool holdsAt(std::string_view bytes, std::size_t offset, std::initializer_list<std::string_view> marks) {
  const std::string_view rest = bytes.substr(std::min(offset, bytes.size()));
  return std::ranges::any_of(marks, [&](std::string_view mark) { return rest.starts_with(mark); });
}

/// The header beside the data file of a NIfTI or Analyze pair, if `path` is such a file.
std::optional<std::filesystem::path> pairedHeader(const std::filesystem::path& path) {
  const std::filesystem::path plain = suffixOf(path) == ".gz" ? path.parent_path() / path.stem() : path;
  if (suffixOf(plain) != ".img") return {};
  for (const char* suffix : {".hdr", ".HDR", ".hdr.gz"}) {
    auto header = std::filesystem::path(plain).replace_extension(suffix);
    if (std::filesystem::exists(header)) return header;
  }
  return {};
}

/// Tells the format by the first bytes, as names often mislead.
Contents openContents(const std::filesystem::path& path, const ReadOptions& options) {
  std::error_code error;
  if (isSarProduct(path)) return openSceneContents(path, options);
  if (std::filesystem::is_directory(path, error)) return openDicom(path, options);
  const FileStart start = readStart(path, 4096);
  const std::string& bytes = start.bytes;
  const std::string name = lowerCase(path.filename().string());
  if (bytes.empty()) throw Unreadable("the file is empty. Copy or download it again");
  if (!start.gzipped && holdsAt(bytes, 128, {"DICM"})) return openDicom(path, options);
  if (const auto header = pairedHeader(path)) {
    Contents contents = openNifti(*header);
    if (contents.source.files.back() != path) {
      throw Unreadable(
          fmt::format("its header belongs to '{}'. Open that file", contents.source.files.back().string()));
    }
    return contents;
  }
  if (holdsAt(bytes, 0, {"\x5c\1\0\0"sv, "\0\0\1\x5c"sv, "\x1c\2\0\0"sv, "\0\0\2\x1c"sv}))
    return openNifti(path);
  if (holdsAt(bytes, 252, {"\xef\xff\xe9\xb0", "\x2a\xe3\x89\xb8"})) return openGipl(path);
  if (holdsAt(bytes, 0, {"\0\0\0\1"sv}) && name.contains(".mg")) return openMgh(path);
  if (start.gzipped)
    throw Unreadable("it is compressed, and is no NIfTI, MGZ or GIPL image. Unpack it first");
  if (holdsAt(bytes, 0, {"NRRD", "\xef\xbb\xbfNRRD"}) || name.ends_with(".nhdr")) return openNrrd(path);
  if (holdsAt(bytes, 0, {"\x89PNG"})) return openPng(path, options.labels);
  if (isTiffStart(bytes)) return isGeoTiff(path) ? openSceneContents(path, options) : openTiff(path);
  if (holdsAt(bytes, 0, {"\xff\xd8\xff"})) return openPicture(path, "JPEG", options.progress);
  if (holdsAt(bytes, 0, {"BM"})) return openPicture(path, "BMP", options.progress);
  if (name.ends_with(".mha") || name.ends_with(".mhd")) return openMetaImage(path);
  if (bytes.contains("<VRTDataset")) {
    throw Unreadable(
        "it is a GDAL VRT, which points at other files or at servers and is never followed. Open the image "
        "itself, or make a GeoTIFF with gdal_translate");
  }
  if (looksLikeDicom(bytes)) return openDicom(path, options);
  throw Unreadable(
      "it is truncated, or is no image in a known format (DICOM, NIfTI, Analyze, NRRD, MetaImage, GIPL, MGZ, "
      "TIFF, PNG, JPEG, BMP, ENVI). For raw voxels, open their header");
}

bool wantsBrightness(const ImageSource& source, const ReadOptions& options) {
  return source.colour && !options.channel && !options.allChannels;
}

Selection selectParts(const ImageSource& source, const ReadOptions& options, Warnings& warnings) {
  Selection selection{.firstVolume = options.volume.value_or(0), .firstChannel = options.channel.value_or(0)};
  if (selection.firstVolume < 0 || selection.firstVolume >= source.volumes) {
    throw UsageError(fmt::format("There is no volume {}: the image has {}, counted from 0.",
                                 selection.firstVolume, source.volumes));
  }
  if (selection.firstChannel < 0 || selection.firstChannel >= source.channels) {
    throw UsageError(fmt::format("There is no channel {}: the image has {}, counted from 1.",
                                 selection.firstChannel + 1, source.channels));
  }
  if (!options.volume && options.allVolumes) {
    selection.volumes = source.volumes;
  } else if (!options.volume && source.volumes > 1) {
    warnings.push_back(fmt::format("The image has {} volumes; the first is used.", source.volumes));
  }
  if (wantsBrightness(source, options)) {
    selection.channels = 3;
  } else if (!options.channel && options.allChannels) {
    selection.channels = source.channels;
  } else if (!options.channel && source.channels > 1) {
    warnings.push_back(fmt::format("The image has {} channels; the first is used.", source.channels));
  }
  return selection;
}

/// Replaces each run of red, green and blue by its luma (ITU-R BT.601), which leaves grey values as they are.
void reduceToBrightness(std::vector<Image>& parts) {
  std::vector<Image> lumas;
  for (std::size_t first = 0; first < parts.size(); first += 3) {
    visitPixelType(parts[first].type(), [&]<class T>(T /*zero*/) {
      const auto red = parts[first].voxels<T>();
      const auto green = parts[first + 1].voxels<T>();
      const auto blue = parts[first + 2].voxels<T>();
      for (std::size_t n = 0; n < red.size(); ++n) {
        const double luma = 0.299 * red[n] + 0.587 * green[n] + 0.114 * blue[n];
        red[n] = static_cast<T>(std::is_integral_v<T> ? luma + std::copysign(0.5, luma) : luma);
      }
    });
    lumas.push_back(parts[first]);
  }
  parts = std::move(lumas);
}

/// From 0.
std::int64_t channelNamed(const std::string& band) {
  const std::vector<std::string> colours = {"red", "green", "blue"};
  const auto colour = std::ranges::find(colours, lowerCase(band));
  if (colour != colours.end()) return colour - colours.begin();
  const std::int64_t number = wholeNumberIn(band).value_or(0);
  if (number < 1)
    throw UsageError(fmt::format("--band needs a number from 1, or red, green or blue, not '{}'.", band));
  return number - 1;
}

LoadedImage load(const std::filesystem::path& path, ReadOptions options) {
  Contents contents = openContents(path, options);
  if (!options.band.empty() && !options.channel)
    options.channel = contents.namedChannel ? *contents.namedChannel : channelNamed(options.band);
  // On display, the band has its name beside it and needs no warning.
  if (contents.hasBands && options.sceneValues == SceneValues::Decibels && !contents.source.colour &&
      !options.allChannels)
    options.channel = options.channel.value_or(0);
  options.allChannels |= options.allBands && contents.hasBands && !contents.source.colour;
  if (!contents.source.dicom && !options.series.empty()) {
    throw UsageError(fmt::format("'{}' is no DICOM, so it has no series to choose.", path.string()));
  }
  if (options.suv && !contents.source.dicom)
    throw Unreadable("SUV needs the tags of a DICOM PET series. Open that");
  checkLimits(contents.placement.size, 1, 1);
  if (contents.source.volumes < 1 || contents.source.channels < 1)
    failDamaged("it has no volume or no channel");
  if (!contents.placement.valid())
    failDamaged("its axes are parallel, or its spacing or origin is impossible");

  const Selection selection = selectParts(contents.source, options, contents.warnings);
  std::vector<Image> parts = contents.read(contents, selection, options.progress.stage(0.2, 0.9));
  if (wantsBrightness(contents.source, options)) reduceToBrightness(parts);
  if (options.labels && options.allChannels && !options.channel) resolvePictureLabels(contents, parts);
  contents.source.resampled = putOnTrueGrid(parts, contents.placement, options.labels, contents.warnings,
                                            options.progress.stage(0.9, 1));
  contents.source.grid = parts.front().geometry();
  options.progress.report(1);
  LoadedImage loaded{parts.front(), parts, std::move(contents.source), std::move(contents.warnings)};
  if (options.units && !loaded.source.scene) declareScene(loaded, path, options);
  return loaded;
}

}  // namespace

bool isTiffStart(std::string_view start) {
  return holdsAt(start, 0, {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv});
}

}  // namespace medical

LoadedImage readImage(const std::filesystem::path& path, const ReadOptions& options) {
  try {
    return medical::load(path, options);
  } catch (const medical::Unreadable& cause) {
    throw Error(fmt::format("Cannot read '{}': {}.", path.string(), cause.what()));
  } catch (const std::filesystem::filesystem_error& error) {
    throw Error(fmt::format("Cannot read '{}': {}.", path.string(), error.code().message()));
  }
}

}  // namespace isofront
