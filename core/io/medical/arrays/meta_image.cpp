// MetaImage. ITK's MetaIO prints its errors instead of returning them, so the few keys that place the voxels
// are read here, with its defaults.

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/io/medical/arrays/detached.h"
#include "core/io/medical/arrays/text_header.h"

namespace isofront::medical {
namespace {

/// In the order of PixelType.
constexpr std::array<std::string_view, 8> kMetaTypes = {"MET_UCHAR", "MET_CHAR", "MET_USHORT", "MET_SHORT",
                                                        "MET_UINT",  "MET_INT",  "MET_FLOAT",  "MET_DOUBLE"};

class MetaHeader {
 public:
  /// Reads up to ElementDataFile, which comes last.
  explicit MetaHeader(HeaderLines& lines) {
    while (!values_.contains("elementdatafile")) {
      const auto line = lines.next();
      if (!line) throw Unreadable("it is truncated, or is no MetaImage: it has no ElementDataFile line");
      const std::size_t equals = line->find_first_of("=:");
      if (equals != std::string::npos)
        values_[lowerCase(trim(line->substr(0, equals)))] = trim(line->substr(equals + 1));
    }
  }

  /// The value of the first of these synonyms that is present.
  [[nodiscard]] std::string text(std::initializer_list<std::string_view> keys,
                                 std::string_view otherwise = {}) const {
    for (const std::string_view key : keys) {
      if (const auto found = values_.find(lowerCase(key)); found != values_.end()) return found->second;
    }
    return std::string(otherwise);
  }

  [[nodiscard]] bool flag(std::initializer_list<std::string_view> keys,
                          std::string_view otherwise = "False") const {
    return text(keys, otherwise).find_first_of("Tt1") == 0;
  }

  [[nodiscard]] std::int64_t whole(std::string_view key, std::string_view otherwise = {}) const {
    return wholeNumber(text({key}, otherwise), key);
  }

  /// `count` numbers, or none if the key is absent.
  [[nodiscard]] std::vector<double> numbers(std::initializer_list<std::string_view> keys,
                                            std::size_t count) const {
    std::vector<double> values;
    try {
      for (const std::string& word : wordsOf(text(keys))) values.push_back(parseNumber(word, *keys.begin()));
    } catch (const UsageError& error) {
      const std::string_view sentence = error.what();
      throw Unreadable(std::string(sentence.substr(0, sentence.size() - 1)));
    }
    if (!values.empty() && values.size() < count)
      failDamaged(fmt::format("{} needs {} numbers", *keys.begin(), count));
    return values;
  }

 private:
  HeaderKeys values_;
};

SampleType metaSampleType(std::string name) {
  if (name.ends_with("_ARRAY")) name.resize(name.size() - 6);
  if (name == "MET_LONG" || name == "MET_ULONG") name = name == "MET_LONG" ? "MET_INT" : "MET_UINT";
  if (name == "MET_LONG_LONG") return {SampleType::Signed, 8};
  if (name == "MET_ULONG_LONG") return {SampleType::Unsigned, 8};
  const auto* known = std::ranges::find(kMetaTypes, name);
  if (known == kMetaTypes.end())
    throw Unreadable(fmt::format("its ElementType '{:.40}' is none such as MET_SHORT", name));
  return SampleType::of(static_cast<PixelType>(known - kMetaTypes.begin()));
}

StoredPlacement metaPlacement(const MetaHeader& header, std::size_t axes) {
  const auto matrix = header.numbers({"TransformMatrix", "Rotation", "Orientation"}, axes * axes);
  const auto origin = header.numbers({"Origin", "Offset", "Position"}, axes);
  auto spacing = header.numbers({"ElementSpacing", "ElementSize"}, axes);
  const auto vector = [&](const double* values) {
    return Vector{values[0], axes > 1 ? values[1] : 0, axes > 2 ? values[2] : 0};
  };
  StoredPlacement placement{.orientationKnown = axes > 2 && (!matrix.empty() || !origin.empty())};
  if (!origin.empty()) placement.origin = vector(origin.data());
  spacing.resize(3);
  for (std::size_t n = 0; n < std::min<std::size_t>(axes, 3); ++n) {
    if (!matrix.empty()) placement.steps[n] = vector(&matrix[n * axes]);  // Each row is an axis.
    if (spacing[n] < 0) placement.steps[n] = placement.steps[n] * -1;
  }
  placement.setSpacing({std::abs(spacing[0]), std::abs(spacing[1]), std::abs(spacing[2])});
  return placement;
}

std::string metaHeaderText(const Output& output, std::optional<std::size_t> packedBytes,
                           const std::string& dataFile) {
  const Geometry& grid = output.grid();
  const int axes = output.dimensions;
  const auto first = [&](const auto& values) {
    return fmt::format("{}", fmt::join(values.begin(), values.begin() + axes, " "));
  };
  std::string text = fmt::format(
      "ObjectType = Image\nNDims = {}\nBinaryData = True\nBinaryDataByteOrderMSB = False\n", axes);
  text += packedBytes ? fmt::format("CompressedData = True\nCompressedDataSize = {}\n", *packedBytes)
                      : "CompressedData = False\n";
  if (output.oriented()) {
    text += "TransformMatrix =";
    for (int axis = 0; axis < axes; ++axis) {
      const Vector unit = axisOf(grid, axis);
      text += " " + first(std::array{unit.x, unit.y, unit.z});
    }
    text += fmt::format("\nOffset = {}\n", first(grid.origin.values));
  }
  if (grid.spacingKnown) text += fmt::format("ElementSpacing = {}\n", first(grid.spacing));
  return text + fmt::format("DimSize = {}\nElementType = {}\nElementDataFile = {}\n", first(grid.size),
                            kMetaTypes.at(static_cast<std::size_t>(output.channels.front().type())),
                            dataFile);
}

}  // namespace

Contents openMetaImage(const std::filesystem::path& path) {
  HeaderLines lines(path);
  const MetaHeader header(lines);
  const std::int64_t axes = header.whole("NDims");
  const std::vector<std::string> sizes = wordsOf(header.text({"DimSize"}));
  if (axes < 1 || axes > 10 || std::ssize(sizes) != axes) failDamaged("NDims and DimSize disagree");

  Contents contents{.placement = metaPlacement(header, axes),
                    .source = {.format = "MetaImage",
                               .files = {path},
                               .dimensions = axes < 3 ? 2 : 3,
                               .channels = header.whole("ElementNumberOfChannels", "1")}};
  for (int n = 0; n < axes; ++n) {
    std::int64_t& count = n < 3 ? contents.placement.size[n] : contents.source.volumes;
    count = checkedProduct({count, wholeNumber(sizes[n], "DimSize")});
  }

  StoredArray array{.offset = header.whole("HeaderSize", "0"),
                    .type = metaSampleType(header.text({"ElementType"}))};
  contents.source.colour =
      array.type == SampleType{} && (contents.source.channels == 3 || contents.source.channels == 4);
  array.type.bigEndian = header.flag({"BinaryDataByteOrderMSB", "ElementByteOrderMSB"});
  if (header.flag({"CompressedData"})) array.encoding = StoredArray::Encoding::Deflated;
  if (!header.flag({"BinaryData"}, "True")) array.encoding = StoredArray::Encoding::Text;
  const std::string dataFile = header.text({"ElementDataFile"});
  if (lowerCase(dataFile) == "local") {
    array.files = {path};
    if (array.offset <= 0) array.offset = lines.offset();
  } else {
    array.files = dataFiles(path, dataFile, lines);
  }
  attachArray(contents, std::move(array));
  return contents;
}

void writeMetaImage(const Output& output) {
  if (output.suffix == ".mhd") {
    writeDetached(output, [&](const std::string& name) { return metaHeaderText(output, {}, name); });
    return;
  }
  PendingFile file(output.target);
  if (output.compress) {
    std::vector<std::byte> packed;  // The header states its size.
    writeSamples(output, {}, Packing::Zlib,
                 [&](std::span<const std::byte> bytes) { packed.append_range(bytes); });
    file.append(metaHeaderText(output, packed.size(), "LOCAL"));
    file.append(packed);
  } else {
    writeSamples(output, metaHeaderText(output, {}, "LOCAL"), Packing::None,
                 [&](std::span<const std::byte> bytes) { file.append(bytes); });
  }
  file.commit();
}

}  // namespace isofront::medical
