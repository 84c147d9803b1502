#include "core/io/medical/contents.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace isofront::medical {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::int64_t kLongestAxis = 1 << 20;
constexpr std::int64_t kMostParts = 1 << 15;
constexpr double kMostVoxels = 0x1p32;

template <class Word>
void gatherWords(const std::byte* samples, std::int64_t count, std::int64_t stride, bool swap,
                 std::byte* target) {
  for (std::int64_t n = 0; n < count; ++n) {
    Word word;
    std::memcpy(&word, samples + n * stride * sizeof word, sizeof word);
    if (swap) word = std::byteswap(word);
    std::memcpy(target + n * sizeof word, &word, sizeof word);
  }
}

/// To adjacent numbers of type.pixelType().
void gatherSamples(const std::byte* samples, SampleType type, std::int64_t count, std::int64_t stride,
                   std::byte* target) {
  if (stride == 1 && (!type.bigEndian || type.bytes == 1)) {
    std::memcpy(target, samples, count * type.bytes);
  } else {
    const auto gather = type.bytes == 1   ? gatherWords<std::uint8_t>
                        : type.bytes == 2 ? gatherWords<std::uint16_t>
                        : type.bytes == 4 ? gatherWords<std::uint32_t>
                                          : gatherWords<std::uint64_t>;
    gather(samples, count, stride, type.bigEndian, target);
  }
  if (type.bytes < 8 || type.kind == SampleType::Real) return;
  for (std::int64_t n = 0; n < count; ++n) {
    std::int64_t whole = 0;
    std::memcpy(&whole, target + 8 * n, 8);
    const double value = type.kind == SampleType::Signed
                             ? static_cast<double>(whole)
                             : static_cast<double>(static_cast<std::uint64_t>(whole));
    std::memcpy(target + 8 * n, &value, 8);
  }
}

}  // namespace

void failTruncated() {
  throw Unreadable("it is truncated, and ends before its last voxel. Copy or download it again");
}

void failDamaged(std::string_view detail) {
  throw Unreadable(fmt::format("it is damaged ({}). Copy or export it again", detail));
}

std::int64_t Selection::partOf(std::int64_t volume, std::int64_t channel) const {
  volume -= firstVolume;
  channel -= firstChannel;
  return volume >= 0 && volume < volumes && channel >= 0 && channel < channels ? volume * channels + channel
                                                                               : -1;
}

void checkLimits(const Size& size, std::int64_t images, std::size_t bytesPerVoxel) {
  const std::string shape = fmt::format("{}", fmt::join(size, " × "));
  if (std::ranges::min(size) < 1 || images < 1) failDamaged("its header gives the size " + shape);
  const double voxels =
      static_cast<double>(size[0]) * static_cast<double>(size[1]) * static_cast<double>(size[2]);
  if (std::ranges::max(size) > kLongestAxis || voxels > kMostVoxels) {
    throw Unreadable(
        fmt::format("its header claims {} voxels, past the limit of {} along an axis and {:.0f} in all. "
                    "Unless it is damaged, "
                    "crop it first",
                    shape, kLongestAxis, kMostVoxels));
  }
  if (images > kMostParts) {
    throw Unreadable(fmt::format("it has {} volumes and channels, past the limit of {} at once. Choose one",
                                 images, kMostParts));
  }
  const double needed = voxels * static_cast<double>(images * bytesPerVoxel);
  const auto memory = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  if (needed > memory) {
    throw Unreadable(fmt::format(
        "it needs {:.1f} GiB, past the limit of this machine's {:.1f} GiB of memory. {}", needed / 0x1p30,
        memory / 0x1p30, images > 1 ? "Choose one volume or channel" : "Crop it first"));
  }
}

std::vector<Image> allocateParts(const Size& size, PixelType type, const Selection& selection) {
  checkLimits(size, selection.volumes * selection.channels, pixelBytes(type));
  std::vector<Image> parts(selection.volumes * selection.channels);
  for (Image& part : parts) part = Image({.size = size}, type);
  return parts;
}

SampleType SampleType::of(PixelType type) {
  return visitPixelType(type, []<class T>(T /*zero*/) {
    return SampleType{std::is_floating_point_v<T> ? Real
                      : std::is_signed_v<T>       ? Signed
                                                  : Unsigned,
                      sizeof(T)};
  });
}

PixelType SampleType::pixelType() const {
  if (bytes == 8) return PixelType::Float64;
  if (kind == Real) return PixelType::Float32;
  if (kind == Signed) return bytes == 1 ? PixelType::Int8 : bytes == 2 ? PixelType::Int16 : PixelType::Int32;
  return bytes == 1 ? PixelType::UInt8 : bytes == 2 ? PixelType::UInt16 : PixelType::UInt32;
}

void copySamples(const std::byte* samples, SampleType type, std::int64_t count, std::int64_t stride,
                 Image& image, std::int64_t offset, Rescale rescale) {
  if (rescale.identity() && image.type() == type.pixelType()) {
    gatherSamples(samples, type, count, stride, image.bytes().data() + offset * type.bytes);
    return;
  }
  float* target = image.voxels<float>().data() + offset;
  visitPixelType(type.pixelType(), [&]<class T>(T /*zero*/) {
    constexpr std::int64_t kRun = 2048;
    std::array<T, kRun> run;
    for (std::int64_t done = 0; done < count; done += kRun) {
      const std::int64_t length = std::min(kRun, count - done);
      gatherSamples(samples + done * stride * type.bytes, type, length, stride,
                    reinterpret_cast<std::byte*>(run.data()));
      for (std::int64_t n = 0; n < length; ++n) {
        target[done + n] = static_cast<float>(rescale.slope * run[n] + rescale.intercept);
      }
    }
  });
}

}  // namespace isofront::medical
