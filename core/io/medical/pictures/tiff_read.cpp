// TIFF stacks, through libtiff itself: ITK's reader knows neither ImageJ's spacing nor its hyperstacks.

#include <algorithm>
#include <charconv>

#include "core/base/text.h"
#include "core/io/medical/arrays/stored_array.h"
#include "core/io/medical/pictures/placement_note.h"
#include "core/io/medical/pictures/tiff_file.h"

namespace isofront::medical {
namespace {

struct TiffPage {
  std::int64_t width = 0;
  std::int64_t height = 0;
  int samples = 1;
  int bits = 8;
  int format = SAMPLEFORMAT_UINT;

  explicit TiffPage(const TiffFile& file)
      : width(file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH)),
        height(file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH)),
        samples(file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1)),
        bits(file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1)),
        format(file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT)) {}
  bool operator==(const TiffPage&) const = default;

  [[nodiscard]] SampleType type() const {
    const bool real = format == SAMPLEFORMAT_IEEEFP;
    if (format > SAMPLEFORMAT_VOID || bits > 64 || (bits & (bits - 1)) != 0 || bits < (real ? 32 : 1)) {
      throw Unreadable("its kind of sample is not supported. Save it with 8, 16 or 32 bits");
    }
    return {real                         ? SampleType::Real
            : format == SAMPLEFORMAT_INT ? SampleType::Signed
                                         : SampleType::Unsigned,
            (bits + 7) / 8};
  }
};

/// Where the pages begin. Reduced copies and transparency masks are left out.
std::vector<std::uint64_t> listPages(TiffFile& file, const TiffPage& first) {
  std::vector<std::uint64_t> pages = {TIFFCurrentDirOffset(file.tiff)};
  while (!TIFFLastDirectory(file.tiff)) {
    file.require(TIFFReadDirectory(file.tiff) != 0);
    if ((file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0)
      continue;
    if (TiffPage(file) != first)
      throw Unreadable("its pages differ in size or type, so it is not a volume. Save one page or stack");
    pages.push_back(TIFFCurrentDirOffset(file.tiff));
  }
  return pages;
}

/// Reads the current page's samples into slice `k` of `targets`, of which null ones are passed.
void readPage(TiffFile& file, const TiffPage& page, const std::vector<Image*>& targets, std::int64_t k,
              const Progress& progress) {
  if (file.field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG)
    TIFFSetField(file.tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  const bool tiled = TIFFIsTiled(file.tiff) != 0;
  const std::int64_t width = tiled ? file.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : page.width;
  const std::int64_t height =
      tiled
          ? file.field<std::uint32_t>(TIFFTAG_TILELENGTH)
          : std::min<std::int64_t>(page.height, file.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP, UINT32_MAX));
  const int together =
      file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? 1 : page.samples;
  const std::int64_t rowBytes = (width * together * page.bits + 7) / 8;
  Image block = allocateParts({width * together, height, page.type().bytes}, PixelType::UInt8, {})[0];
  std::vector<std::byte> widened(page.bits < 8 ? width * together : 0);
  const SampleType type = page.type();
  forEachVoxel(
      {{}, {(page.width + width - 1) / width, (page.height + height - 1) / height, page.samples / together}},
      [&](const Index& at) {
        const std::int64_t x = at[0] * width;
        const std::int64_t y = at[1] * height;
        progress.report(static_cast<double>(y) / static_cast<double>(page.height));
        const std::int64_t rows = std::min(height, page.height - y);
        std::byte* bytes = block.bytes().data();
        file.require((tiled ? TIFFReadEncodedTile(file.tiff, TIFFComputeTile(file.tiff, x, y, 0, at[2]),
                                                  bytes, height * rowBytes)
                            : TIFFReadEncodedStrip(file.tiff, TIFFComputeStrip(file.tiff, y, at[2]), bytes,
                                                   rows * rowBytes)) >= rows * rowBytes);
        for (std::int64_t row = 0; row < rows; ++row, bytes += rowBytes) {
          for (std::size_t n = 0; n < widened.size(); ++n)
            widened[n] = bytes[n * page.bits / 8] << n * page.bits % 8 >> (8 - page.bits);
          for (int sample = 0; sample < together; ++sample) {
            Image* target = targets[at[2] + sample];
            if (!target) continue;
            copySamples((widened.empty() ? bytes : widened.data()) + sample * type.bytes, type,
                        std::min(width, page.width - x), together, *target,
                        target->geometry().offset({x, y + row, k}));
          }
        }
      });
}

/// The lines "key=value" of a description, as ImageJ writes them.
struct TiffDescription {
  HeaderKeys keys;

  explicit TiffDescription(const TiffFile& file) {
    for (const std::string& line : split(file.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""), '\n')) {
      if (const auto equals = line.find('='); equals != std::string::npos)
        keys[line.substr(0, equals)] = line.substr(equals + 1);
    }
  }
  template <class T>
  T number(const std::string& key, T value) {
    std::from_chars(keys[key].data(), keys[key].data() + keys[key].size(), value);
    return value;
  }
};

/// Dots per inch are a printer's default, so only centimetres and ImageJ's unit count as a calibration.
void applyTiffSpacing(const TiffFile& file, TiffDescription& description, Contents& contents) {
  const bool metric = file.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT) == RESUNIT_CENTIMETER;
  const double unit = metric ? 10 : millimetresIn(description.keys["unit"]);
  const double depthUnit =
      description.keys.contains("zunit") ? millimetresIn(description.keys["zunit"]) : unit;
  StoredPlacement& placement = contents.placement;
  placement.setSpacing({unit / file.field<float>(TIFFTAG_XRESOLUTION),
                        unit / file.field<float>(TIFFTAG_YRESOLUTION),
                        depthUnit * std::abs(description.number("spacing", 1.0))});
  if (placement.spacingKnown && placement.size[2] > 1 && !description.keys.contains("ImageJ")) {
    placement.steps[2] = {0, 0, placement.steps[0].x};
    contents.warnings.emplace_back(
        "The distance between the slices is unknown, and is taken as the width of a pixel.");
  }
  applyPlacementNote(description.keys[std::string(kPlacementNoteKey)], placement);
}

std::vector<Rgba> tiffPalette(const TiffFile& file, const TiffPage& page) {
  std::uint16_t *red = nullptr, *green = nullptr, *blue = nullptr;
  if (page.samples != 1 || page.type().pixelType() != PixelType::UInt8 ||
      TIFFGetField(file.tiff, TIFFTAG_COLORMAP, &red, &green, &blue) == 0)
    return {};
  const auto byte = [](std::uint16_t value) { return static_cast<std::uint8_t>(value >> 8); };
  std::vector<Rgba> palette(std::size_t{1} << page.bits);
  for (std::size_t n = 0; n < palette.size(); ++n)
    palette[n] = {byte(red[n]), byte(green[n]), byte(blue[n]), 255};
  return palette;
}

bool tiffEndsWithAlpha(const TiffFile& file, const TiffPage& page) {
  std::uint16_t count = 0;
  std::uint16_t* kinds = nullptr;
  return page.samples > 1 && TIFFGetField(file.tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) != 0 &&
         count > 0 && kinds[count - 1] != EXTRASAMPLE_UNSPECIFIED;
}

}  // namespace

Contents openTiff(const std::filesystem::path& path) {
  const auto file = std::make_shared<TiffFile>(path, "rm");
  const TiffPage page(*file);
  checkLimits({page.width, page.height, 1}, page.samples, 1);
  TiffDescription description(*file);
  const std::vector<std::uint64_t> pages = listPages(*file, page);
  file->require(TIFFSetSubDirectory(file->tiff, pages[0]) != 0);

  // A hyperstack runs through channels, then slices, then frames. Past 4 GB, ImageJ describes only its first
  // page.
  const std::int64_t images = std::max(std::ssize(pages), description.number<std::int64_t>("images", 0));
  const bool contiguous = images > std::ssize(pages);
  const auto layers = description.number<std::int64_t>("channels", 1);
  auto frames = description.number<std::int64_t>("frames", 1);
  if (images % checkedProduct({layers, frames}) != 0)
    failDamaged("its pages do not fit its ImageJ description");
  if (contiguous &&
      (pages.size() > 1 ||
       file->field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE) != COMPRESSION_NONE || layers > 1))
    failTruncated();
  const int photometric = file->field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  const std::int64_t slices = images / layers / frames;
  Contents contents{.placement = {.size = {page.width, page.height, slices}},
                    .source = {.format = "TIFF",
                               .files = {path},
                               .dimensions = slices > 1 ? 3 : 2,
                               .volumes = frames,
                               .channels = checkedProduct({layers, page.samples}),
                               .colour = page.samples >= 3 &&
                                         (photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_YCBCR),
                               .inverted = photometric == PHOTOMETRIC_MINISWHITE}};
  applyTiffSpacing(*file, description, contents);
  // The palette of ImageJ's files only says how values are shown.
  if (photometric == PHOTOMETRIC_PALETTE && !description.keys.contains("ImageJ"))
    contents.palette = tiffPalette(*file, page);
  contents.alpha = layers == 1 && tiffEndsWithAlpha(*file, page);
  if (contiguous) {
    StoredArray array{.type = page.type()};
    array.type.bigEndian = TIFFIsBigEndian(file->tiff) != 0;
    array.locate(path, false, static_cast<std::int64_t>(TIFFGetStrileOffset(file->tiff, 0)));
    attachArray(contents, std::move(array));
    return contents;
  }
  contents.read = [=](Contents& self, const Selection& selection, const Progress& progress) {
    std::vector<Image> parts = allocateParts(self.placement.size, page.type().pixelType(), selection);
    std::vector<Image*> targets(page.samples);
    for (std::int64_t n = 0; n < images; ++n) {
      for (int sample = 0; sample < page.samples; ++sample) {
        const std::int64_t part = selection.partOf(n / layers / slices, n % layers * page.samples + sample);
        targets[sample] = part < 0 ? nullptr : &parts[part];
      }
      if (std::ranges::count(targets, nullptr) == page.samples) continue;
      file->require(TIFFSetSubDirectory(file->tiff, pages[n]) != 0);
      const double share = 1 / static_cast<double>(images);
      readPage(*file, page, targets, n / layers % slices,
               progress.stage(share * static_cast<double>(n), share * static_cast<double>(n + 1)));
    }
    return parts;
  };
  return contents;
}

}  // namespace isofront::medical
