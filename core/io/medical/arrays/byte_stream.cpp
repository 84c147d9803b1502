#include "core/io/medical/arrays/byte_stream.h"

#include <fcntl.h>
#include <libdeflate.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cstring>

#include "core/base/pages.h"
#include "core/io/medical/contents.h"

namespace isofront::medical {
namespace {

constexpr std::int64_t kStreamBlock = 1 << 18;
/// Unpacking at once can neither report progress nor be cancelled, and takes about a second for this much.
constexpr std::int64_t kMostAtOnce = std::int64_t{640} << 20;
/// Room for what follows the voxels, such as MGZ's tags.
constexpr std::int64_t kTrailerRoom = 4 << 20;
constexpr std::string_view kGzipMark = "\x1f\x8b";

class PlainStream : public ByteStream {
 public:
  PlainStream(const std::filesystem::path& path, std::int64_t offset, std::int64_t length)
      : file_(path), offset_(offset) {
    if (offset < 0 || file_.size() - offset < length) failTruncated();
  }
  void read(std::span<std::byte> bytes) override {
    file_.read(offset_, bytes);
    offset_ += std::ssize(bytes);
  }
  void skip(std::int64_t count) override { offset_ += count; }

 private:
  InputFile file_;
  std::int64_t offset_;
};

/// Unpacks block by block with zlib, in constant memory, across the members of a gzip file.
class InflatingStream : public ByteStream {
 public:
  InflatingStream(const std::filesystem::path& path, std::int64_t offset) : file_(path), offset_(offset) {
    constexpr int kGzipOrZlib = 32;
    if (inflateInit2(&stream_, MAX_WBITS + kGzipOrZlib) != Z_OK) throw std::bad_alloc();
  }
  ~InflatingStream() override { inflateEnd(&stream_); }

  /// Returns fewer bytes than wanted at the end of the file.
  std::int64_t readSome(std::span<std::byte> bytes) {
    std::int64_t done = 0;
    while (done < std::ssize(bytes) && refill()) done += step(bytes.subspan(done));
    return done;
  }
  void read(std::span<std::byte> bytes) override {
    if (readSome(bytes) < std::ssize(bytes)) failTruncated();
  }
  void skip(std::int64_t count) override {
    std::vector<std::byte> dropped(std::min(count, kStreamBlock));
    for (; count > 0; count -= kStreamBlock) read(std::span(dropped).first(std::min(count, kStreamBlock)));
  }
  void finish() override {
    std::vector<std::byte> dropped(kStreamBlock);
    for (std::int64_t surplus = 0; !ended_; surplus += step(dropped)) {
      if (!refill()) failTruncated();
      if (surplus > 64 * kTrailerRoom) failDamaged("it holds far more data than its header says");
    }
  }

 private:
  bool refill() {
    if (stream_.avail_in > 0) return true;
    input_ = file_.text(offset_, kStreamBlock);
    offset_ += std::ssize(input_);
    stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
    stream_.avail_in = input_.size();
    return !input_.empty();
  }
  std::int64_t step(std::span<std::byte> bytes) {
    if (ended_) inflateReset(&stream_);
    stream_.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream_.avail_out = std::min<std::size_t>(bytes.size(), 1 << 30);
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      failDamaged(stream_.msg ? stream_.msg : "it cannot be unpacked");
    ended_ = status == Z_STREAM_END;
    return reinterpret_cast<std::byte*>(stream_.next_out) - bytes.data();
  }

  InputFile file_;
  std::int64_t offset_;
  std::string input_;
  z_stream stream_{};
  bool ended_ = false;
};

/// Unpacked and checked as a whole. It gives its memory back as it is read.
class UnpackedStream : public ByteStream {
 public:
  explicit UnpackedStream(std::shared_ptr<std::byte> bytes) : bytes_(std::move(bytes)) {}
  void read(std::span<std::byte> bytes) override {
    std::memcpy(bytes.data(), bytes_.get() + offset_, bytes.size());
    offset_ += std::ssize(bytes);
    constexpr std::int64_t kRelease = 8 << 20;
    for (; released_ + kRelease <= offset_; released_ += kRelease)
      madvise(bytes_.get() + released_, kRelease, MADV_DONTNEED);
  }
  void skip(std::int64_t count) override { offset_ += count; }

 private:
  std::shared_ptr<std::byte> bytes_;
  std::int64_t offset_ = 0;
  std::int64_t released_ = 0;
};

/// libdeflate is two to three times as fast as zlib, but takes only one whole member. Null for anything else.
std::shared_ptr<std::byte> unpackAtOnce(const InputFile& file, std::int64_t offset, std::int64_t length) {
  const std::int64_t packedSize = std::min(file.size() - offset, length + length / 64 + kTrailerRoom);
  const auto packed = allocatePages(packedSize);
  file.read(offset, {packed.get(), static_cast<std::size_t>(packedSize)});
  auto unpacked = allocatePages(length + kTrailerRoom);
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  const auto decompress =
      file.text(offset, 2) == kGzipMark ? libdeflate_gzip_decompress : libdeflate_zlib_decompress;
  std::size_t produced = 0;
  const auto status = decompress(decompressor.get(), packed.get(), packedSize, unpacked.get(),
                                 length + kTrailerRoom, &produced);
  if (status == LIBDEFLATE_BAD_DATA) {
    throw Unreadable("it is truncated or damaged, and cannot be unpacked. Copy or download it again");
  }
  return status == LIBDEFLATE_SUCCESS && static_cast<std::int64_t>(produced) >= length ? unpacked : nullptr;
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path) {
  struct stat status{};
  const bool found = stat(path.c_str(), &status) == 0;
  if (found && !S_ISREG(status.st_mode)) throw Unreadable("it is no ordinary file");
  if (found) descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0) {
    throw Unreadable(errno == ENOENT ? "there is no such file or folder. Check the path"
                                     : std::generic_category().message(errno));
  }
  size_ = status.st_size;
}

InputFile::~InputFile() {
  close(descriptor_);
}

void InputFile::read(std::int64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = pread(descriptor_, bytes.data(), bytes.size(), offset);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw Unreadable(std::generic_category().message(errno));
    if (count == 0) failTruncated();
    offset += count;
    bytes = bytes.subspan(count);
  }
}

std::string InputFile::text(std::int64_t offset, std::int64_t count) const {
  std::string bytes(std::clamp<std::int64_t>(size_ - offset, 0, count), '\0');
  read(offset, std::as_writable_bytes(std::span(bytes)));
  return bytes;
}

std::unique_ptr<ByteStream> openPlain(const std::filesystem::path& path, std::int64_t offset,
                                      std::int64_t length) {
  return std::make_unique<PlainStream>(path, offset, length);
}

std::unique_ptr<ByteStream> openDeflated(const std::filesystem::path& path, std::int64_t offset,
                                         std::int64_t length, bool atOnce) {
  const InputFile file(path);
  if (offset < 0 || file.size() - offset <= length / kMostDeflateRatio) failTruncated();
  if (atOnce && length <= kMostAtOnce) {
    if (auto bytes = unpackAtOnce(file, offset, length))
      return std::make_unique<UnpackedStream>(std::move(bytes));
  }
  return std::make_unique<InflatingStream>(path, offset);
}

FileStart readStart(const std::filesystem::path& path, std::int64_t count) {
  FileStart start{.bytes = InputFile(path).text(0, count)};
  start.gzipped = start.bytes.starts_with(kGzipMark) && start.bytes[2] == Z_DEFLATED;
  if (start.gzipped) {
    start.bytes.resize(count);
    start.bytes.resize(InflatingStream(path, 0).readSome(std::as_writable_bytes(std::span(start.bytes))));
    if (start.bytes.empty()) failTruncated();
  }
  return start;
}

}  // namespace isofront::medical
