// PNG, through libpng itself: ITK's reader lets it print, and has no access to text chunks.

#include <fmt/format.h>
#include <png.h>

#include <charconv>
#include <csetjmp>
#include <cstring>

#include "core/io/medical/arrays/byte_stream.h"
#include "core/io/medical/contents.h"
#include "core/io/medical/output.h"
#include "core/io/medical/pictures/placement_note.h"

namespace isofront::medical {
namespace {

/// libpng's state for one file in memory.
class PngFile {
 public:
  /// For writing, without `stored`.
  explicit PngFile(std::optional<std::string> stored = {})
      : reading_(stored.has_value()), bytes_(std::move(stored).value_or("")) {
    const auto onError = [](png_structp state, png_const_charp message) {
      static_cast<PngFile*>(png_get_error_ptr(state))->error_ = message;
      png_longjmp(state, 1);
    };
    const auto create = reading_ ? png_create_read_struct : png_create_write_struct;
    png = create(PNG_LIBPNG_VER_STRING, this, onError, [](png_structp, png_const_charp) {});
    info = png_create_info_struct(png);
    if (!info) throw std::bad_alloc();
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    if (reading_) {
      png_set_read_fn(png, this, take);
    } else {
      png_set_write_fn(png, this, put, [](png_structp) {});
    }
  }
  ~PngFile() {
    reading_ ? png_destroy_read_struct(&png, &info, nullptr) : png_destroy_write_struct(&png, &info);
  }
  PngFile(const PngFile&) = delete;
  PngFile& operator=(const PngFile&) = delete;

  /// Runs calls into libpng. They must hold nothing with a destructor, since an error jumps out of them.
  template <class Calls>
  void guarded(Calls calls) {
    if (setjmp(png_jmpbuf(png)) == 0) return calls();
    if (!reading_) throw Error(fmt::format("The picture cannot be stored as PNG: {}.", error_));
    error_ == kEnd ? failTruncated() : failDamaged(error_);
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

  png_structp png = nullptr;
  png_infop info = nullptr;

 private:
  static constexpr const char* kEnd = "end of file";

  static void take(png_structp state, png_bytep bytes, std::size_t count) {
    PngFile& file = *static_cast<PngFile*>(png_get_io_ptr(state));
    if (file.bytes_.size() - file.position_ < count) png_error(state, kEnd);
    file.position_ += file.bytes_.copy(reinterpret_cast<char*>(bytes), count, file.position_);
    // libpng allocates all that a chunk claims before it reads any.
    if ((png_get_io_state(state) & PNG_IO_CHUNK_HDR) != 0 &&
        png_get_uint_32(bytes) > file.bytes_.size() - file.position_)
      png_error(state, kEnd);
  }
  static void put(png_structp state, png_bytep bytes, std::size_t count) {
    static_cast<PngFile*>(png_get_io_ptr(state))->bytes_.append(reinterpret_cast<char*>(bytes), count);
  }

  bool reading_;
  std::string bytes_;
  std::size_t position_ = 0;
  std::string error_;
};

std::vector<Image> readPngPixels(PngFile& file, int passes, const Contents& contents,
                                 const Selection& selection, const Progress& progress) {
  const Size& size = contents.placement.size;
  const SampleType type{.bytes = png_get_bit_depth(file.png, file.info) / 8, .bigEndian = true};
  std::vector<Image> parts = allocateParts(size, type.pixelType(), selection);
  // An interlaced picture fills each row over several passes.
  const auto rowBytes = static_cast<std::int64_t>(png_get_rowbytes(file.png, file.info));
  Image rows({.size = {rowBytes, passes > 1 ? size[1] : 1, 1}}, PixelType::UInt8);
  for (std::int64_t step = 0; step < passes * size[1]; ++step) {
    if (step % 256 == 0) progress.report(static_cast<double>(step) / static_cast<double>(passes * size[1]));
    const std::int64_t j = step % size[1];
    std::byte* row = &rows.bytes()[passes > 1 ? j * rowBytes : 0];
    file.guarded([&] { png_read_row(file.png, reinterpret_cast<png_bytep>(row), nullptr); });
    for (std::int64_t n = 0; n < selection.channels && step / size[1] == passes - 1; ++n) {
      copySamples(row + (selection.firstChannel + n) * type.bytes, type, size[0], contents.source.channels,
                  parts[n], j * size[0]);
    }
  }
  file.guarded([&] { png_read_end(file.png, nullptr); });
  return parts;
}

std::vector<Rgba> pngPalette(const PngFile& file) {
  png_colorp colours = nullptr;
  png_bytep opacities = nullptr;
  int count = 0, translucent = 0;
  png_get_PLTE(file.png, file.info, &colours, &count);
  png_get_tRNS(file.png, file.info, &opacities, &translucent, nullptr);
  std::vector<Rgba> palette(count);
  for (int n = 0; n < count; ++n)
    palette[n] = {colours[n].red, colours[n].green, colours[n].blue,
                  n < translucent ? opacities[n] : png_byte{255}};
  return palette;
}

}  // namespace

Contents openPng(const std::filesystem::path& path, bool labels) {
  const InputFile input(path);
  const auto file = std::make_shared<PngFile>(input.text(0, input.size()));
  png_structp png = file->png;
  png_infop info = file->info;
  file->guarded([&] { png_read_info(png, info); });
  Contents contents{
      .placement = {.size = {png_get_image_width(png, info), png_get_image_height(png, info), 1}},
      .source = {.format = "PNG", .files = {path}, .dimensions = 2}};
  checkLimits(contents.placement.size, 1, 1);
  if (static_cast<std::int64_t>(png_get_rowbytes(png, info)) * contents.placement.size[1] /
          kMostDeflateRatio >
      input.size())
    failTruncated();

  const bool indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
  if (indexed && labels) contents.palette = pngPalette(*file);
  int passes = 1;
  file->guarded([&] {
    if (indexed && !labels) {
      png_set_palette_to_rgb(png);
    } else if (!indexed && labels && png_get_valid(png, info, PNG_INFO_tRNS) != 0) {
      png_set_tRNS_to_alpha(png);
    } else {
      png_set_packing(png);
    }
    passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
  });
  contents.source.channels = png_get_channels(png, info);
  contents.source.colour = contents.source.channels >= 3;
  contents.alpha = contents.source.channels % 2 == 0;

  // ITK keeps millimetres in sCAL, whatever its unit says, and 1 where it knows none. pHYs is for printing.
  int unit = 0;
  char* width = nullptr;
  char* height = nullptr;
  if (png_get_sCAL_s(png, info, &unit, &width, &height) != 0) {
    std::array<double, 3> spacing{0, 0, 1};
    std::from_chars(width, width + std::strlen(width), spacing[0]);
    std::from_chars(height, height + std::strlen(height), spacing[1]);
    if (spacing[0] != 1 || spacing[1] != 1) contents.placement.setSpacing(spacing);
  }
  png_textp notes = nullptr;
  for (int n = png_get_text(png, info, &notes, nullptr); n-- > 0;) {
    if (notes[n].key == kPlacementNoteKey && notes[n].text)
      applyPlacementNote(notes[n].text, contents.placement);
  }
  contents.read = [file, passes](Contents& self, const Selection& selection, const Progress& progress) {
    return readPngPixels(*file, passes, self, selection, progress);
  };
  return contents;
}

void writePng(const Output& output) {
  const Geometry& grid = output.grid();
  const bool wide = output.channels.front().type() == PixelType::UInt16;
  std::string key(kPlacementNoteKey);
  std::string note = placementNote(grid);
  const png_text text{.compression = PNG_TEXT_COMPRESSION_NONE, .key = key.data(), .text = note.data()};
  PngFile file;
  file.guarded([&] {
    png_set_IHDR(file.png, file.info, grid.size[0], grid.size[1], wide ? 16 : 8, PNG_COLOR_TYPE_GRAY,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (grid.spacingKnown)
      png_set_sCAL(file.png, file.info, PNG_SCALE_METER, grid.spacing[0], grid.spacing[1]);
    if (output.placed()) png_set_text(file.png, file.info, &text, 1);
    png_set_filter(file.png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(file.png, 2);
    png_write_info(file.png, file.info);
    png_set_swap(file.png);
  });
  std::vector<std::byte> scratch;
  for (std::int64_t j = 0; j < grid.size[1]; ++j) {
    if (j % 256 == 0)
      output.options.progress.report(static_cast<double>(j) / static_cast<double>(grid.size[1]));
    const auto row = output.samples(j * grid.size[0], grid.size[0], scratch);
    file.guarded([&] { png_write_row(file.png, reinterpret_cast<png_const_bytep>(row.data())); });
  }
  file.guarded([&] { png_write_end(file.png, nullptr); });
  writeSafely(output.target, file.bytes());
}

}  // namespace isofront::medical
