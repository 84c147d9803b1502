#pragma once

// Reading bytes. Everything here throws Unreadable where a file is missing, too short or damaged.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

namespace isofront::medical {

/// An open regular file. Pipes and devices, which could block for ever, are refused.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  [[nodiscard]] std::int64_t size() const { return size_; }
  void read(std::int64_t offset, std::span<std::byte> bytes) const;
  /// Up to `count` bytes; fewer at the end of the file.
  [[nodiscard]] std::string text(std::int64_t offset, std::int64_t count) const;

 private:
  int descriptor_ = -1;
  std::int64_t size_ = 0;
};

/// Bytes in order.
class ByteStream {
 public:
  virtual ~ByteStream() = default;
  virtual void read(std::span<std::byte> bytes) = 0;
  virtual void skip(std::int64_t count) = 0;
  /// After the last wanted byte: checks a compressed stream's checksum.
  virtual void finish() {}
};

/// No deflate stream expands further than this.
constexpr std::int64_t kMostDeflateRatio = 1032;

/// The bytes of a file from `offset` on, of which `length` are wanted. Checks that the file can hold so many.
std::unique_ptr<ByteStream> openPlain(const std::filesystem::path& path, std::int64_t offset,
                                      std::int64_t length);

/// Likewise for a gzip or zlib stream. With `atOnce`, it may take `length` bytes of memory to be faster.
std::unique_ptr<ByteStream> openDeflated(const std::filesystem::path& path, std::int64_t offset,
                                         std::int64_t length, bool atOnce);

struct FileStart {
  std::string bytes;  ///< Unpacked, if gzipped.
  bool gzipped = false;
};

/// Up to `count` bytes from the start of a file.
FileStart readStart(const std::filesystem::path& path, std::int64_t count);

}  // namespace isofront::medical
