// JPEG and BMP, through ITK in the decoder. ITK fills in what a truncated file lacks, so that is checked
// here.

#include "core/io/medical/arrays/stored_array.h"
#include "core/io/medical/decoded.h"

namespace isofront::medical {
namespace {

/// Walks the segments before the first scan, which passes over any embedded thumbnail.
Size wholeJpegSize(std::string_view bytes) {
  constexpr int kStartOfScan = 0xda;
  Size size{0, 0, 1};
  std::size_t at = 2;
  for (int marker = 0; marker != kStartOfScan; at += 2 + fieldAt<std::uint16_t>(bytes, at + 2)) {
    while ((marker = fieldAt<std::uint8_t>(bytes, at + 1)) == 0xff) ++at;
    const bool startOfFrame = marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
    if (startOfFrame)
      size = {fieldAt<std::uint16_t>(bytes, at + 7), fieldAt<std::uint16_t>(bytes, at + 5), 1};
  }
  // Each block of 8 × 8 pixels takes at least a bit.
  if (bytes.find("\xff\xd9", at) == std::string_view::npos || size[0] * size[1] / 512 > std::ssize(bytes))
    failTruncated();
  return size;
}

Size wholeBmpSize(std::string_view bytes) {
  const auto word = [&](int offset) -> std::int64_t { return fieldAt<std::int32_t>(bytes, offset, false); };
  const auto half = [&](int offset) -> std::int64_t { return fieldAt<std::uint16_t>(bytes, offset, false); };
  const bool old = word(14) == 12;
  const Size size{old ? half(18) : word(18), old ? half(20) : std::abs(word(22)), 1};
  checkLimits(size, 1, 1);
  const bool runLengths = !old && (word(30) == 1 || word(30) == 2);
  const std::int64_t rowBytes = (size[0] * half(old ? 24 : 28) + 31) / 32 * 4;
  if (word(10) + (runLengths ? word(34) : rowBytes * size[1]) > std::ssize(bytes)) failTruncated();
  return size;
}

}  // namespace

Contents openPicture(const std::filesystem::path& path, const std::string& format, const Progress& progress) {
  const bool jpeg = format == "JPEG";
  const InputFile file(path);
  const Size size = (jpeg ? wholeJpegSize : wholeBmpSize)(file.text(0, file.size()));
  checkLimits(size, 4, 1);
  const auto helper = std::make_shared<HelperProcess>(decoder::kProgram);
  const Decoded pixels =
      decode(*helper, jpeg ? decoder::kJpegRequest : decoder::kBmpRequest, path, size[0] * size[1], progress);
  const int channels = pixels.layout.channels;
  Contents contents{.placement = {.size = {pixels.layout.columns, pixels.layout.rows, 1}},
                    .source = {.format = format,
                               .files = {path},
                               .dimensions = 2,
                               .channels = channels,
                               .colour = channels == 3 || (channels == 4 && !jpeg)}};
  contents.read = [helper, pixels](Contents& self, const Selection& selection, const Progress& /*progress*/) {
    std::vector<Image> parts = allocateParts(self.placement.size, PixelType::UInt8, selection);
    for (std::int64_t n = 0; n < selection.channels; ++n) {
      copySamples(pixels.samples + selection.firstChannel + n, {}, parts[n].geometry().voxelCount(),
                  self.source.channels, parts[n], 0);
    }
    return parts;
  };
  return contents;
}

}  // namespace isofront::medical
