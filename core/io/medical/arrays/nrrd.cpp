// NRRD. ITK's NrrdIO interprets the header; it never sees the name of a data file.

#include <NrrdIO.h>
#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <mutex>

#include "core/base/text.h"
#include "core/io/files/file_names.h"
#include "core/io/medical/arrays/detached.h"
#include "core/io/medical/arrays/text_header.h"

namespace isofront::medical {
namespace {

/// A header, split into what NrrdIO interprets and what says where the samples are.
struct NrrdText {
  std::string fields;
  HeaderKeys keys;
  StoredArray array;
};

std::string unescapedKey(std::string_view text) {
  std::string plain;
  for (std::size_t n = 0; n < text.size(); ++n) {
    const bool escape = text[n] == '\\' && n + 1 < text.size() && (text[n + 1] == 'n' || text[n + 1] == '\\');
    plain += escape && text[n + 1] == 'n' ? '\n' : text[n];
    if (escape) ++n;
  }
  return plain;
}

std::string escapedKey(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    escaped += letter == '\n'   ? "\\n"
               : letter == '\\' ? "\\\\"
                                : std::string(1, letter == '\r' || letter == 0 ? ' ' : letter);
  }
  return escaped;
}

StoredArray::Encoding nrrdEncoding(const std::string& name) {
  if (name == "raw") return StoredArray::Encoding::Raw;
  if (name == "gz" || name == "gzip") return StoredArray::Encoding::Deflated;
  if (name == "txt" || name == "text" || name == "ascii") return StoredArray::Encoding::Text;
  throw Unreadable(fmt::format("its encoding '{:.20}' is not supported. Save it as raw or gzip", name));
}

void applySkips(StoredArray& array, std::int64_t lines, std::int64_t bytes) {
  if (lines > 0) {
    if (array.files.size() > 1)
      throw Unreadable("a line skip in several data files is not supported. Save it as one file");
    const std::string text = InputFile(array.files.front()).text(array.offset, 1 << 20);
    std::size_t end = 0;
    for (; lines > 0; --lines) {
      end = text.find('\n', end) + 1;
      if (end == 0) failTruncated();
    }
    array.offset += static_cast<std::int64_t>(end);
  }
  if (bytes == -1 && array.encoding == StoredArray::Encoding::Raw) {
    array.offset = StoredArray::kAtEnd;
  } else if (bytes < 0) {
    throw Unreadable("its byte skip is not supported. Save it as one file");
  } else {
    (array.encoding == StoredArray::Encoding::Deflated ? array.unpackedSkip : array.offset) += bytes;
  }
}

NrrdText splitNrrdHeader(const std::filesystem::path& path) {
  HeaderLines lines(path);
  if (!lines.next().value_or("").starts_with("NRRD000"))
    failDamaged("its first line is not NRRD0001 to NRRD0005");
  NrrdText header{.fields = "NRRD0005\n"};
  std::int64_t lineSkip = 0;
  std::int64_t byteSkip = 0;
  const bool detached = suffixOf(path) == ".nhdr";
  bool ended = false;
  while (const auto line = lines.next()) {
    const std::string_view text = trim(*line);
    // A blank line ends the header, unless the name of a data file is still to come.
    ended = text.empty() && (!detached || !header.array.files.empty());
    if (ended && header.array.files.empty()) break;
    if (text.empty() || text.starts_with('#')) continue;
    const std::size_t colon = text.find(':');
    if (const std::size_t pair = line->find(":="); pair != std::string::npos && pair < line->find(": ")) {
      header.keys[unescapedKey(line->substr(0, pair))] = unescapedKey(line->substr(pair + 2));
      continue;
    }
    if (colon == std::string_view::npos) {
      throw Unreadable(
          "its header is truncated, or has a line that is not 'field: value'. Copy or export it again");
    }
    std::string field = lowerCase(text.substr(0, colon));
    std::erase_if(field, [](char letter) { return letter == ' ' || letter == '\t'; });
    const std::string_view value = trim(text.substr(colon + 1));
    if (field == "datafile") {
      header.array.files = dataFiles(path, value, lines);
    } else if (field == "lineskip" || field == "byteskip") {
      (field == "lineskip" ? lineSkip : byteSkip) = wholeNumber(value, field);
    } else if (field == "encoding") {
      header.array.encoding = nrrdEncoding(lowerCase(value));
      header.fields +=
          header.array.encoding == StoredArray::Encoding::Text ? "encoding: ascii\n" : "encoding: raw\n";
    } else if (field != "content" && field != "labels") {
      // NrrdIO quotes a faulty line into a buffer of fixed size.
      if (text.size() > 400) failDamaged("a field of its header is too long");
      header.fields += fmt::format("{}: {}\n", trim(text.substr(0, colon)), value);
    }
  }
  if (header.array.files.empty()) {
    if (!ended)
      throw Unreadable("it is truncated, or its header names no data file. Copy or export it again");
    header.array.files = {path};
    header.array.offset = lines.offset();
  }
  applySkips(header.array, lineSkip, byteSkip);
  return header;
}

using NrrdPointer = std::unique_ptr<Nrrd, decltype(&nrrdNuke)>;

NrrdPointer interpretNrrd(const std::string& fields, SampleType& type) {
  // NrrdIO collects errors in a global, and parses numbers in the thread's locale.
  static std::mutex mutex;
  static const locale_t kPlainLocale = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::lock_guard lock(mutex);
  NrrdPointer nrrd(nrrdNew(), nrrdNuke);
  const std::unique_ptr<NrrdIoState, decltype(&nrrdIoStateNix)> state(nrrdIoStateNew(), nrrdIoStateNix);
  state->skipData = 1;
  const locale_t previous = uselocale(kPlainLocale);
  const int failed = nrrdStringRead(nrrd.get(), fields.c_str(), state.get());
  uselocale(previous);
  if (failed) {
    const std::unique_ptr<char, decltype(&free)> trace(biffGetDone(NRRD), free);
    const std::string cause = split(trim(trace.get()), '\n').back();
    throw Unreadable(fmt::format("its header is not valid NRRD ({})", cause.substr(cause.find(": ") + 2)));
  }
  if (nrrd->type == nrrdTypeBlock) throw Unreadable("its voxels are blocks of no numeric type");
  type = {!nrrdTypeIsIntegral[nrrd->type]  ? SampleType::Real
          : nrrdTypeIsUnsigned[nrrd->type] ? SampleType::Unsigned
                                           : SampleType::Signed,
          static_cast<int>(nrrdTypeSize[nrrd->type]), state->endian == airEndianBig};
  return nrrd;
}

bool isSpatial(const Nrrd& nrrd, const NrrdAxisInfo& axis) {
  if (axis.kind == nrrdKindTime) return false;
  const bool directed = std::any_of(nrrd.axis, nrrd.axis + nrrd.dim,
                                    [](const auto& any) { return std::isfinite(any.spaceDirection[0]); });
  if (nrrd.spaceDim > 0 && directed) return std::isfinite(axis.spaceDirection[0]);
  return axis.kind == nrrdKindUnknown || nrrdKindIsDomain(axis.kind) != 0;
}

Vector toLps(const Nrrd& nrrd, const double* vector) {
  const Vector stored{vector[0], nrrd.spaceDim > 1 ? vector[1] : 0, nrrd.spaceDim > 2 ? vector[2] : 0};
  if (nrrd.space == nrrdSpaceRightAnteriorSuperior || nrrd.space == nrrdSpaceRightAnteriorSuperiorTime)
    return stored.turned();
  const bool anterior =
      nrrd.space == nrrdSpaceLeftAnteriorSuperior || nrrd.space == nrrdSpaceLeftAnteriorSuperiorTime;
  return {stored.x, anterior ? -stored.y : stored.y, stored.z};
}

StoredPlacement nrrdPlacement(const Nrrd& nrrd, std::span<const NrrdAxisInfo> axes) {
  StoredPlacement placement;
  const bool directed = nrrd.spaceDim > 0 && std::isfinite(axes[0].spaceDirection[0]);
  std::array<double, 3> spacing{};
  for (std::size_t n = 0; n < axes.size(); ++n) {
    placement.size[n] = static_cast<std::int64_t>(axes[n].size);
    placement.steps[n] =
        directed ? toLps(nrrd, axes[n].spaceDirection) : placement.steps[n] * (axes[n].spacing < 0 ? -1 : 1);
    spacing[n] = std::abs(axes[n].spacing);
  }
  if (directed) {
    if (axes.size() == 2) placement.steps[2] = placement.steps[0].cross(placement.steps[1]).unit();
    placement.spacingKnown = true;
    placement.orientationKnown = nrrd.space != nrrdSpaceUnknown;
    if (std::isfinite(nrrd.spaceOrigin[0])) placement.origin = toLps(nrrd, nrrd.spaceOrigin);
  } else {
    placement.setSpacing(spacing);
  }
  const char* unit = directed ? nrrd.spaceUnits[0] : axes[0].units;
  if (unit && placement.spacingKnown && millimetresIn(unit) > 0) placement.scale(millimetresIn(unit));
  return placement;
}

std::string nrrdHeaderText(const Output& output, bool compressed) {
  constexpr std::array kTypes = {"unsigned char", "signed char", "unsigned short", "short",
                                 "unsigned int",  "int",         "float",          "double"};
  const Geometry& grid = output.grid();
  const int axes = output.dimensions;
  const bool list = output.channels.size() > 1;
  const auto vector = [&](const Vector& v) {
    return axes == 2 ? fmt::format("({},{})", v.x, v.y) : fmt::format("({},{},{})", v.x, v.y, v.z);
  };
  std::string sizes = list ? fmt::format(" {}", output.channels.size()) : "";
  std::string directions = list ? " none" : "";
  std::string kinds = list ? " list" : "";
  for (int axis = 0; axis < axes; ++axis) {
    sizes += fmt::format(" {}", grid.size[axis]);
    directions += " " + vector(stepOf(grid, axis));
    kinds += " domain";
  }
  std::string text =
      fmt::format("NRRD0004\ntype: {}\ndimension: {}\nsizes:{}\nkinds:{}\nendian: little\nencoding: {}\n",
                  kTypes.at(static_cast<std::size_t>(output.channels.front().type())), axes + (list ? 1 : 0),
                  sizes, kinds, compressed ? "gzip" : "raw");
  // Slicer takes a segmentation only with a space.
  if (output.placed() || !output.options.keys.empty()) {
    const bool anatomical = axes == 3 && (grid.orientationKnown || !output.options.keys.empty());
    text +=
        fmt::format("{}\nspace directions:{}\nspace origin: {}\n",
                    anatomical ? "space: left-posterior-superior" : fmt::format("space dimension: {}", axes),
                    directions, vector(originOf(grid)));
  }
  for (const auto& [key, value] : output.options.keys)
    text += fmt::format("{}:={}\n", escapedKey(key), escapedKey(value));
  return text;
}

}  // namespace

Contents openNrrd(const std::filesystem::path& path) {
  NrrdText header = splitNrrdHeader(path);
  const NrrdPointer nrrd = interpretNrrd(header.fields, header.array.type);
  Contents contents{.source = {.format = "NRRD", .files = {path}, .keys = std::move(header.keys)}};
  ImageSource& source = contents.source;

  // Axes before the spatial ones are channels; those after them are volumes, or colours.
  const std::span<const NrrdAxisInfo> axes(nrrd->axis, nrrd->dim);
  std::size_t first = 0;
  while (first < axes.size() && !isSpatial(*nrrd, axes[first])) ++first;
  std::size_t end = first;
  while (end < std::min(axes.size(), first + 3) && isSpatial(*nrrd, axes[end])) ++end;
  for (std::size_t n = 0; n < axes.size(); ++n) {
    if (first == end || (n > end && end - first < 3 && isSpatial(*nrrd, axes[n]))) {
      throw Unreadable("its spatial axes are missing or not adjacent. Permute it with 'unu permute'");
    }
    if (n >= first && n < end) continue;
    const int kind = axes[n].kind;
    const bool colour = kind == nrrdKindRGBColor || kind == nrrdKindRGBAColor || kind == nrrdKind3Color ||
                        kind == nrrdKind4Color;
    if (colour && n == end && first == 0) header.array.planar = true;
    const bool channel = n < first || (n == end && header.array.planar);
    std::int64_t& count = channel ? source.channels : source.volumes;
    count = checkedProduct({count, static_cast<std::int64_t>(axes[n].size)});
    if (channel) source.colour = colour && count <= 4;
  }
  source.dimensions = end - first < 3 ? 2 : 3;
  contents.placement = nrrdPlacement(*nrrd, axes.subspan(first, end - first));
  attachArray(contents, std::move(header.array));
  return contents;
}

void writeNrrd(const Output& output) {
  if (output.suffix == ".nhdr") {
    writeDetached(output, [&](const std::string& name) {
      return nrrdHeaderText(output, false) + "data file: " + name + "\n";
    });
    return;
  }
  PendingFile file(output.target);
  file.append(nrrdHeaderText(output, output.compress) + "\n");
  writeSamples(output, {}, output.compress ? Packing::Gzip : Packing::None,
               [&](std::span<const std::byte> bytes) { file.append(bytes); });
  file.commit();
}

}  // namespace isofront::medical
