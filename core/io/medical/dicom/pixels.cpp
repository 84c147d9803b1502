#include <fmt/format.h>

#include <algorithm>

#include "core/io/files/parallel.h"
#include "core/io/medical/arrays/byte_stream.h"
#include "core/io/medical/dicom/stack.h"

namespace isofront::medical {
namespace {

/// A slice, and where it goes.
struct SliceJob {
  const DicomSlice* slice = nullptr;
  std::int64_t firstPart = 0;
  std::int64_t k = 0;
};

/// A shifted value did not fit into int16.
struct ShiftOverflow : std::exception {};

SampleType storedType(const DicomFile& file) {
  const int bytes = (std::clamp(file.whole(Tag::kBitsAllocated), 0, 64) + 7) / 8;
  if ((bytes != 1 && bytes != 2 && bytes != 4) || channelsOf(file) < 1 || channelsOf(file) > 4) {
    throw Unreadable("its kind of pixel is not supported");
  }
  return {file.whole(Tag::kPixelRepresentation) == 1 && channelsOf(file) == 1 ? SampleType::Signed
                                                                              : SampleType::Unsigned,
          bytes};
}

/// Drops the bits beyond BitsStored, which may hold anything, and extends the sign.
void keepStoredBits(std::span<std::byte> samples, SampleType type, const DicomFile& file) {
  const int width = 8 * type.bytes;
  const int stored = file.whole(Tag::kBitsStored, width);
  if (stored < 1 || stored >= width || channelsOf(file) > 1) return;
  const int high =
      file.has(Tag::kPlainOffset) ? std::clamp(file.whole(Tag::kHighBit), stored - 1, width - 1) : stored - 1;
  visitPixelType(type.pixelType(), [&]<class T>(T /*zero*/) {
    if constexpr (std::is_integral_v<T>) {
      for (T& value : std::span(reinterpret_cast<T*>(samples.data()), samples.size() / sizeof(T))) {
        value = static_cast<T>(static_cast<T>(value << (width - 1 - high)) >> (width - stored));
      }
    }
  });
}

template <class T>
void copyShifted(const T* samples, std::int64_t count, int shift, std::int16_t* target) {
  unsigned beyond = 0;
  for (std::int64_t n = 0; n < count; ++n) {
    const int value = samples[n] + shift;
    beyond |= static_cast<unsigned>(value - INT16_MIN) >> 16;
    target[n] = static_cast<std::int16_t>(value);
  }
  if (beyond != 0) throw ShiftOverflow();
}

/// One worker's way from files to the parts.
class SliceReader {
 public:
  /// All jobs are of one file.
  void read(std::span<const SliceJob> jobs, HelperProcess& helper, const Selection& selection,
            std::vector<Image>& parts, const Progress& pulse) {
    const DicomFile& file = *jobs[0].slice->file;
    SampleType type = storedType(file);
    const int channels = channelsOf(file);
    const std::int64_t pitch = file.whole(Tag::kColumns);
    std::optional<InputFile> plain;
    Decoded decoded;
    if (file.has(Tag::kPlainOffset)) {
      plain.emplace(file.path);
    } else {
      const int frames = std::max(1, file.whole(Tag::kFrameCount));
      decoded = decode(helper, decoder::kDicomRequest, file.path,
                       pitch * file.whole(Tag::kRows) * frames * channels * type.bytes, pulse);
      const auto& layout = decoded.layout;
      if (layout.columns != pitch || layout.rows != file.whole(Tag::kRows) || layout.frames < frames ||
          layout.channels != channels || layout.bytes != type.bytes) {
        failDamaged("its pixels do not fit its header");
      }
    }
    const std::int64_t pixelSize = channels * type.bytes;
    for (const SliceJob& job : jobs) {
      pulse.report(0);
      const DicomSlice& slice = *job.slice;
      const std::int64_t pixels = std::int64_t{slice.columns} * slice.rows;
      samples_.resize(pixels * pixelSize);
      const std::int64_t run = slice.columns == pitch ? pixels : slice.columns;  // A tile's rows lie apart.
      for (std::int64_t n = 0; n < pixels / run; ++n) {
        const auto target = std::span(samples_).subspan(n * run * pixelSize, run * pixelSize);
        const std::int64_t offset = (slice.firstPixel + n * pitch) * pixelSize;
        if (plain) {
          plain->read(std::llround(file.number(Tag::kPlainOffset)) + offset, target);
        } else {
          std::memcpy(target.data(), decoded.samples + offset, target.size());
        }
      }
      keepStoredBits(samples_, type, file);
      for (std::int64_t n = 0; n < selection.channels; ++n) {
        store(slice, type, selection.firstChannel + n, parts[job.firstPart + n], job.k * pixels);
      }
    }
  }

 private:
  void store(const DicomSlice& slice, SampleType type, std::int64_t channel, Image& part,
             std::int64_t offset) const {
    const std::int64_t pixels = std::int64_t{slice.columns} * slice.rows;
    if (part.type() != PixelType::Int16) {
      copySamples(&samples_[channel * type.bytes], type, pixels, channelsOf(*slice.file), part, offset,
                  slice.rescale);
      return;
    }
    const auto shift = static_cast<int>(slice.rescale.intercept);
    std::int16_t* target = &part.voxels<std::int16_t>()[offset];
    if (type.kind == SampleType::Signed) {
      copyShifted(reinterpret_cast<const std::int16_t*>(samples_.data()), pixels, shift, target);
    } else {
      copyShifted(reinterpret_cast<const std::uint16_t*>(samples_.data()), pixels, shift, target);
    }
  }

  std::vector<std::byte> samples_;
};

PixelType narrowestType(const std::vector<SliceJob>& jobs) {
  const SampleType first = storedType(*jobs[0].slice->file);
  bool stored = true;
  bool shifted = true;
  for (const SliceJob& job : jobs) {
    const SampleType type = storedType(*job.slice->file);
    const Rescale& rescale = job.slice->rescale;
    stored = stored && type == first && rescale.identity();
    shifted = shifted && type.bytes == 2 && channelsOf(*job.slice->file) == 1 && rescale.slope == 1 &&
              std::abs(rescale.intercept) <= UINT16_MAX && rescale.intercept == std::floor(rescale.intercept);
  }
  return stored ? first.pixelType() : shifted ? PixelType::Int16 : PixelType::Float32;
}

}  // namespace

std::vector<Image> readSlices(const DicomStack& stack, const Selection& selection, Decoders& decoders,
                              const Progress& progress) {
  std::vector<SliceJob> jobs;
  for (std::int64_t n = 0; n < selection.volumes; ++n) {
    std::int64_t k = 0;
    for (const DicomSlice& slice : stack.volumes[selection.firstVolume + n])
      jobs.push_back({&slice, n * selection.channels, k++});
  }
  std::ranges::stable_sort(jobs, {}, [](const SliceJob& job) { return job.slice->file; });
  std::vector<std::span<const SliceJob>> byFile;
  for (auto first = jobs.begin(); first != jobs.end(); first += std::ssize(byFile.back())) {
    byFile.emplace_back(first, std::find_if(first, jobs.end(), [&](const SliceJob& job) {
                          return job.slice->file != first->slice->file;
                        }));
  }
  const auto readAs = [&](PixelType type) {
    std::vector<Image> parts = allocateParts(stack.placement.size, type, selection);
    std::vector<SliceReader> readers(workerCount(std::ssize(byFile)));
    forEachInParallel(std::ssize(byFile), progress, [&](std::int64_t n, int worker, const Progress& pulse) {
      try {
        readers[worker].read(byFile[n], decoders[worker], selection, parts, pulse);
      } catch (const Unreadable& cause) {
        if (byFile.size() == 1) throw;
        throw Unreadable(fmt::format("its file '{}' cannot be read: {}",
                                     byFile[n][0].slice->file->path.filename().string(), cause.what()));
      }
    });
    return parts;
  };
  try {
    return readAs(narrowestType(jobs));
  } catch (const ShiftOverflow&) {
    return readAs(PixelType::Float32);
  }
}

}  // namespace isofront::medical
