#include "core/io/medical/arrays/stored_array.h"

#include <algorithm>
#include <charconv>

namespace isofront::medical {
namespace {

constexpr std::int64_t kReadRun = 4 << 20;

/// Samples written out as decimal numbers.
class TextStream : public ByteStream {
 public:
  TextStream(const std::filesystem::path& path, std::int64_t offset, std::int64_t length, PixelType type)
      : type_(type) {
    const InputFile file(path);
    if (offset < 0 || file.size() - offset < length / static_cast<std::int64_t>(pixelBytes(type)))
      failTruncated();
    text_ = file.text(offset, file.size());
  }
  void read(std::span<std::byte> bytes) override {
    visitPixelType(type_, [&]<class T>(T value) {
      for (std::size_t done = 0; done < bytes.size(); done += sizeof value) {
        position_ = text_.find_first_not_of(" \t\r\n\v\f,+", position_);
        if (position_ == std::string::npos) failTruncated();
        const auto [end, error] = std::from_chars(&text_[position_], text_.data() + text_.size(), value);
        if (error != std::errc()) failDamaged("a voxel is no number of the stated type");
        position_ = end - text_.data();
        std::memcpy(&bytes[done], &value, sizeof value);
      }
    });
  }
  void skip(std::int64_t count) override {
    std::vector<std::byte> dropped(count);
    read(dropped);
  }

 private:
  PixelType type_;
  std::string text_;
  std::size_t position_ = 0;
};

/// The samples of all files of an array, one after the other.
class ArrayStream {
 public:
  ArrayStream(const StoredArray& array, std::int64_t length, bool atOnce)
      : array_(array), share_(length / std::ssize(array.files)), atOnce_(atOnce) {
    if (share_ * std::ssize(array.files) != length || share_ % array.type.bytes != 0) {
      failDamaged("the number of its data files does not fit its size");
    }
    openNext();
  }

  /// Reads into `bytes`, or passes them if it is null.
  void take(std::byte* bytes, std::int64_t count) {
    while (count > 0) {
      if (left_ == 0) openNext();
      const std::int64_t run = std::min(count, left_);
      if (bytes) {
        stream_->read({bytes, static_cast<std::size_t>(run)});
        bytes += run;
      } else {
        stream_->skip(run);
      }
      count -= run;
      left_ -= run;
      if (left_ == 0) stream_->finish();
    }
  }

 private:
  void openNext() {
    const std::filesystem::path& path = array_.files.at(opened_++);
    left_ = share_;
    if (array_.encoding == StoredArray::Encoding::Deflated) {
      stream_ = openDeflated(path, array_.offset, array_.unpackedSkip + share_, atOnce_);
      stream_->skip(array_.unpackedSkip);
    } else if (array_.encoding == StoredArray::Encoding::Text) {
      stream_ = std::make_unique<TextStream>(path, array_.offset, share_, array_.type.pixelType());
    } else {
      stream_ = openPlain(
          path, array_.offset == StoredArray::kAtEnd ? InputFile(path).size() - share_ : array_.offset,
          share_);
    }
  }

  const StoredArray& array_;
  std::int64_t share_;
  bool atOnce_;
  std::size_t opened_ = 0;
  std::int64_t left_ = 0;
  std::unique_ptr<ByteStream> stream_;
};

/// Reads a block of voxels that each hold one sample for every entry of `targets`. Null entries are passed.
void readBlock(ArrayStream& stream, const StoredArray& array, std::int64_t voxels,
               const std::vector<Image*>& targets, const Progress& progress) {
  const std::int64_t voxelBytes = array.type.bytes * std::ssize(targets);
  const std::int64_t run = std::max<std::int64_t>(1, kReadRun / voxelBytes);
  const bool wanted = std::ranges::any_of(targets, [](const Image* target) { return target != nullptr; });
  const bool direct = wanted && targets.size() == 1 && array.rescale.identity() &&
                      array.type == SampleType::of(targets[0]->type());
  std::vector<std::byte> samples(wanted && !direct ? std::min(run, voxels) * voxelBytes : 0);
  for (std::int64_t done = 0; done < voxels; done += run) {
    progress.report(static_cast<double>(done) / static_cast<double>(voxels));
    const std::int64_t count = std::min(run, voxels - done);
    stream.take(direct   ? &targets[0]->bytes()[done * voxelBytes]
                : wanted ? samples.data()
                         : nullptr,
                count * voxelBytes);
    for (std::size_t channel = 0; channel < targets.size() && !direct; ++channel) {
      if (!targets[channel]) continue;
      copySamples(&samples[channel * array.type.bytes], array.type, count, std::ssize(targets),
                  *targets[channel], done, array.rescale);
    }
  }
}

std::vector<Image> readArray(const StoredArray& array, const Contents& contents, const Selection& selection,
                             const Progress& progress) {
  const Size& size = contents.placement.size;
  const std::int64_t voxels = size[0] * size[1] * size[2];
  const std::int64_t channels = contents.source.channels;
  const std::int64_t planes = checkedProduct({contents.source.volumes, channels});
  const PixelType type = array.rescale.identity() ? array.type.pixelType() : PixelType::Float32;
  checkLimits(size, selection.volumes * selection.channels, pixelBytes(type));
  checkLimits({channels, 1, 1}, 1, 1);
  const bool whole = planes == selection.volumes * selection.channels;
  ArrayStream stream(array, checkedProduct({voxels, planes, array.type.bytes}), whole);
  std::vector<Image> parts = allocateParts(size, type, selection);

  std::vector<Image*> targets(array.planar ? 1 : channels);
  for (std::int64_t plane = 0; plane < planes; plane += std::ssize(targets)) {
    for (std::int64_t n = 0; n < std::ssize(targets); ++n) {
      const std::int64_t part = selection.partOf(plane / channels, plane % channels + n);
      targets[n] = part < 0 ? nullptr : &parts[part];
    }
    const auto share = [&](std::int64_t done) {
      return static_cast<double>(done) / static_cast<double>(planes);
    };
    readBlock(stream, array, voxels, targets,
              progress.stage(share(plane), share(plane + std::ssize(targets))));
  }
  return parts;
}

}  // namespace

void StoredArray::locate(const std::filesystem::path& file, bool gzipped, std::int64_t start) {
  files = {file};
  encoding = gzipped ? Encoding::Deflated : Encoding::Raw;
  (gzipped ? unpackedSkip : offset) = start;
}

void attachArray(Contents& contents, StoredArray array) {
  if (array.encoding == StoredArray::Encoding::Text) array.type = SampleType::of(array.type.pixelType());
  if (array.type.bytes == 1) array.type.bigEndian = false;
  Paths& files = contents.source.files;
  if (array.files != files) files.append_range(array.files);
  contents.read = [array = std::move(array)](Contents& self, const Selection& selection,
                                             const Progress& progress) {
    return readArray(array, self, selection, progress);
  };
}

std::int64_t checkedProduct(std::initializer_list<std::int64_t> counts) {
  constexpr std::int64_t kMostBytes = std::int64_t{1} << 60;
  std::int64_t product = 1;
  for (const std::int64_t count : counts) {
    if (count < 1 || count > kMostBytes / product) failDamaged("its header gives an impossible size");
    product *= count;
  }
  return product;
}

}  // namespace isofront::medical
