#include "tests/fuzz/samples.h"

#include <fmt/format.h>

#include <cstring>
#include <fstream>
#include <sstream>

#include "core/io/files/compression.h"
#include "core/io/labels/label_files.h"
#include "core/io/medical/read.h"
#include "core/io/medical/write.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test::sample {
namespace {

using namespace std::string_literals;

const std::string kVoxels = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUV";  // 4 × 2 × 3 of two bytes.

template <class T>
std::string littleEndian(std::initializer_list<T> values) {
  return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

template <class T>
std::string bigEndian(std::initializer_list<T> values) {
  std::string bytes = littleEndian(values);
  for (auto at = bytes.begin(); at != bytes.end(); at += sizeof(T)) std::reverse(at, at + sizeof(T));
  return bytes;
}

/// Zeros, with fields at their offsets.
std::string header(std::size_t size, const std::map<std::size_t, std::string>& fields) {
  std::string bytes(size, '\0');
  for (const auto& [offset, field] : fields) bytes.replace(offset, field.size(), field);
  return bytes;
}

std::string written(const std::string& name, PixelType type, const Size& size = {4, 2, 3}) {
  const ScratchFolder folder;
  writeImage(folder / name, makeImage(awkwardGeometry(size), type, [](const Index& at) { return at[0]; }));
  return bytesOf(folder / name);
}

std::string writtenLabels(const std::string& name, const Geometry& grid, const ImageSource* image) {
  LabelSet labels(grid);
  for (const int value : {1, 2}) {
    LabelStyle style = LabelStyle::standard(value);
    style.opacity = 0.5;
    labels.put({style, SparseMask(makeMask(grid, [&](const Index& at) { return at[0] <= value; }))});
  }
  const ScratchFolder folder;
  writeLabels(folder / name, labels, image);
  return bytesOf(folder / name);
}

/// In explicit little-endian form.
std::string element(std::uint32_t tag, const std::string& kind, std::string value) {
  if (value.size() % 2 != 0) value += kind == "UI" ? '\0' : ' ';
  const std::string length = kind == "OW" ? littleEndian<std::uint32_t>({0}).substr(2) +
                                                littleEndian({static_cast<std::uint32_t>(value.size())})
                                          : littleEndian({static_cast<std::uint16_t>(value.size())});
  return littleEndian({static_cast<std::uint16_t>(tag >> 16), static_cast<std::uint16_t>(tag)}) + kind +
         length + value;
}

/// A TIFF of one page, whose fields are single numbers, and whose description follows its voxels.
std::string tiffPage(std::map<std::uint16_t, std::uint32_t> fields, const std::string& description) {
  constexpr std::uint16_t kDescription = 270;
  const auto end = static_cast<std::uint32_t>(8 + kVoxels.size());
  fields[kDescription] = end;
  std::string bytes = "II*\0"s + littleEndian({end + 128}) + kVoxels + header(128, {{0, description}}) +
                      littleEndian({static_cast<std::uint16_t>(fields.size())});
  for (const auto& [tag, value] : fields) {
    bytes += tag == kDescription ? littleEndian<std::uint16_t>({tag, 2}) + littleEndian({128U, value})
                                 : littleEndian<std::uint16_t>({tag, 4}) + littleEndian({1U, value});
  }
  return bytes + littleEndian({0});
}

std::string stored(const std::string& name) {
  return bytesOf(std::filesystem::path(STORED_FILES) / "version-1" / name);
}

}  // namespace

std::string bytesOf(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

void putDataFiles(const std::filesystem::path& folder) {
  for (const char* name : {"image.img", "image.raw", "part1.raw", "part2.raw", "part3.raw"})
    std::ofstream(folder / name) << "a line\n" << kVoxels;
}

Files nifti() {
  const std::string second = header(544, {{0, bigEndian({540}) + "n+2\0\r\n\032\n"s},
                                          {12, bigEndian<std::int16_t>({2, 8})},
                                          {16, bigEndian<std::int64_t>({4, 4, 2, 3, 2, 1, 1, 1})},
                                          {104, bigEndian({1.0, 1.0, 2.0, 3.0})},
                                          {168, bigEndian<std::int64_t>({544}) + bigEndian({2.0, 5.0})},
                                          {344, bigEndian({0, 1})},
                                          {400, bigEndian<double>({1, 0, 0.5, 0, 0, 2, 0, 0, 0, 0, 3, 0})}});
  return {written("a.nii", PixelType::Int16), written("a.nii.gz", PixelType::Float32), second + kVoxels};
}

Files analyze() {
  return {header(348, {{0, littleEndian({348})},
                       {40, littleEndian<std::int16_t>({3, 4, 2, 3})},
                       {70, littleEndian<std::int16_t>({4, 16})},
                       {76, littleEndian<float>({1, 1, 2, 3})}})};
}

Files nrrd() {
  const std::string start = "NRRD0004\ntype: short\ndimension: 3\nsizes: 4 2 3\nendian: big\nencoding: raw\n";
  return {written("a.nrrd", PixelType::Int16),
          written("a.nrrd", PixelType::UInt8),
          start + "spacings: 1 -2 3\nunits: \"cm\" \"cm\" \"cm\"\nline skip: 1\ndata file: image.raw\n\n",
          start + "byte skip: -1\nkey:=a\\nb\ndata file: part%01d.raw 1 3 1\n\n",
          start + "byte skip: 7\ndata file: LIST\npart1.raw\npart2.raw\npart3.raw\n",
          std::string(
              "NRRD0005\ntype: float\ndimension: 4\nsizes: 3 2 1 2\nkinds: RGB-color space space time\n"
              "space: RAS\nspace directions: none (1,0,0) (0.3,1,0) none\nspace units: \"mm\" \"mm\" \"mm\"\n"
              "encoding: ascii\n\n1 2 3 4 5 6 7 8 9 10 11.5 nan\n")};
}

Files metaImage() {
  const std::string start = "NDims = 3\nDimSize = 4 2 3\nElementType = MET_SHORT\nElementSize = 1 2 -3\n";
  return {written("a.mha", PixelType::Int16), written("a.mha", PixelType::UInt8),
          start + "HeaderSize = -1\nElementByteOrderMSB = True\nElementDataFile = part%d.raw 1 3\n",
          "NDims = 2\nDimSize = 2 1\nElementType = MET_UCHAR\nElementNumberOfChannels = 3\n"
          "BinaryData = False\nElementDataFile = LOCAL\n1 2 3 4 5 6\n"};
}

Files mgh() {
  const std::string plain =
      header(284, {{0, bigEndian({1, 4, 2, 3, 1, 4})},
                   {28, bigEndian<std::int16_t>({1})},
                   {30, bigEndian<float>({1, 2, 3, -1, 0, 0, 0, 0, -1, 0, 1, 0, 5, 6, 7})}}) +
      kVoxels;
  return {plain, gzipped(plain)};
}

Files gipl() {
  const std::string plain = header(256, {{0, bigEndian<std::int16_t>({4, 2, 3, 1, 15})},
                                         {10, bigEndian<float>({1, 2, 3})},
                                         {204, bigEndian({5.0, 6.0, 7.0})},
                                         {252, "\xef\xff\xe9\xb0"}}) +
                            kVoxels;
  return {plain, gzipped(plain)};
}

Files tiff() {
  enum { kWidth = 256, kHeight, kBits, kColours = 262, kStart = 273, kSamples = 277, kBytes = 279 };
  enum { kTileWidth = 322, kTileHeight, kTileStart, kTileBytes };
  return {
      written("a.tif", PixelType::Int16), written("a.tif", PixelType::UInt8),
      tiffPage({{kWidth, 4}, {kHeight, 2}, {kBits, 8}, {kColours, 1}, {kStart, 8}, {kBytes, 8}},
               "ImageJ=1\nimages=6\nchannels=1\nframes=2\nunit=um\nspacing=2\n"),
      tiffPage(
          {{kWidth, 4}, {kHeight, 4}, {kBits, 8}, {kColours, 2}, {kStart, 8}, {kSamples, 3}, {kBytes, 48}},
          ""),
      tiffPage({{kWidth, 9},
                {kHeight, 5},
                {kBits, 1},
                {kColours, 0},
                {kTileWidth, 16},
                {kTileHeight, 16},
                {kTileStart, 8},
                {kTileBytes, 32}},
               "")};
}

Files png() {
  return {written("a.png", PixelType::UInt8, {4, 3, 1}), written("a.png", PixelType::UInt16, {4, 3, 1})};
}

Files dicom() {
  const auto number = [](std::uint16_t value) { return littleEndian({value}); };
  const auto file = [&](const std::string& kind, const std::string& modality, const std::string& frames,
                        const std::string& dose) {
    const std::string meta = element(0x00020002, "UI", kind) + element(0x00020003, "UI", "1.2.3.4") +
                             element(0x00020010, "UI", "1.2.840.10008.1.2.1");
    return header(128, {}) + "DICM" +
           element(0x00020000, "UL", littleEndian({static_cast<std::uint32_t>(meta.size())})) + meta +
           element(0x00080016, "UI", kind) + element(0x00080018, "UI", "1.2.3.4") +
           element(0x00080060, "CS", modality) + element(0x00180050, "DS", "2.50") +
           element(0x0020000d, "UI", "1.2.3.1") + element(0x0020000e, "UI", "1.2.3.2") +
           element(0x00200032, "DS", R"(10.0\20.0\30.0)") +
           element(0x00200037, "DS", R"(1.00\0.00\0.00\0.00\1.00\0.00)") +
           element(0x00200052, "UI", "1.2.3.3") + element(0x00280002, "US", number(1)) +
           element(0x00280004, "CS", "MONOCHROME2") + element(0x00280008, "IS", frames) +
           element(0x00280010, "US", number(2)) + element(0x00280011, "US", number(frames == "1" ? 12 : 4)) +
           element(0x00280030, "DS", R"(0.50\0.75)") + element(0x00280100, "US", number(16)) +
           element(0x00280101, "US", number(16)) + element(0x00280102, "US", number(15)) +
           element(0x00280103, "US", number(0)) + element(0x00281052, "DS", "-1024") +
           element(0x00281053, "DS", "1.00") + dose + element(0x7fe00010, "OW", kVoxels);
  };
  return {file("1.2.840.10008.5.1.4.1.1.2", "CT", "1", ""),
          file("1.2.840.10008.5.1.4.1.1.481.2", "RTDOSE", "3",
               element(0x3004000c, "DS", R"(0.00\2.00\5.00)") + element(0x3004000e, "DS", "0.01"))};
}

Files losslessJpeg() {
  const auto segment = [](char marker, const std::string& body) {
    return "\xff"s + marker + bigEndian({static_cast<std::uint16_t>(body.size() + 2)}) + body;
  };
  return {"\xff\xd8" + segment('\xc3', "\x10\0\3\0\4\1\1\x11\0"s) +
          segment('\xc4', header(17, {{2, "\4"}}) + "\0\1\7\x10"s) + segment('\xda', "\1\1\0\1\0\0"s) +
          kVoxels + "\xff\xd9"};
}

Files segNrrd() {
  return {writtenLabels("a.seg.nrrd", awkwardGeometry({4, 2, 3}), nullptr)};
}

Files dicomSeg() {
  const ScratchFolder folder;
  std::ofstream(folder / "slice.dcm") << dicom().front();
  const ImageSource source = readImage(folder / "slice.dcm").source;
  return {writtenLabels("a.dcm", source.grid, &source)};
}

Files labelTable() {
  return {"# ITK-SnAP\n0 0 0 0 0 0 0 \"Clear\"\n1 255 0 0 0,5 1 1 \"Liver\"\n2\t0\t9\t0\t1\t0\t1\tSpleen\n",
          "\xEF\xBB\xBF# Colours\r\n1 left_lung 10 20 30 255\r\n7 'a b' 1 2 3 0 # note\r\n"};
}

Files seeds() {
  return {"Title\n\nimage;i;j;k;Radius (mm);kind;label\ncase;1;2;3;2,5;outside;\n\"a \"\"b\"\"\";4;5;6;;;2\n",
          "File name,r,a,s\r\nscans\\image.nii,−1.5,\"2,5\",3e1\r\n",
          "\xFF\xFEi\0,\0j\0,\0f\0i\0l\0e\0\n\0001\0,\0002\0,\0a\0"s};
}

Files recipe() {
  return {stored("recipe.json"),
          R"({"format": "isofront-recipe", "version": 1, // A note.
              "input": {"band": "VV", "units": "db", "window": {"first": [0, 0, 0], "last": [5, 5, 0]}},
              "parameters": {"model": "edge"}, "seeds": [{"voxel": [1, 2, 3], "radius": 3, "label": 2}]})"};
}

Files project() {
  return {gunzipped(stored("work.isofront"), 1 << 20)};
}

}  // namespace isofront::test::sample
