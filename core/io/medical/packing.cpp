#include "core/io/medical/packing.h"

#include <libdeflate.h>
#include <zlib.h>

#include <cstring>
#include <memory>
#include <utility>

#include "core/io/files/parallel.h"

namespace isofront::medical {
namespace {

/// The fastest. Noisy images gain little from a longer search.
constexpr int kPackingLevel = 1;

/// A part of a deflate stream that ends on a byte, so that the next part can follow it.
struct PackedPiece {
  std::vector<std::uint8_t> bytes;
  std::int64_t length = 0;  ///< Unpacked.
  uLong checksum = 0;       ///< Of what the piece was seen to unpack to.
};

constexpr const char* kPackingFailed =
    "The compressed voxels did not unpack as they were packed. Save to an uncompressed format.";

/// Whether nearly every byte repeats the one before, as in a mask, judged from a sample.
bool mostlyRuns(std::span<const std::byte> plain) {
  constexpr std::size_t kStride = 61;
  std::size_t changes = 0;
  for (std::size_t n = 1; n < plain.size(); n += kStride) changes += plain[n] != plain[n - 1];
  return 50 * changes * kStride < plain.size();
}

/// Packs runs of one byte only, which for a mask is both faster and smaller than a search for matches.
class RunPacker {
 public:
  RunPacker() : decompressor_(libdeflate_alloc_decompressor(), libdeflate_free_decompressor) {
    if (!decompressor_ || deflateInit2(&stream_, 1, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE) != Z_OK)
      throw std::bad_alloc();
  }
  ~RunPacker() { deflateEnd(&stream_); }
  RunPacker(const RunPacker&) = delete;
  RunPacker& operator=(const RunPacker&) = delete;

  std::vector<std::uint8_t> pack(std::span<const std::byte> plain) {
    buffer_.resize(deflateBound(&stream_, plain.size()) + 16);
    deflateReset(&stream_);
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<std::byte*>(plain.data()));
    stream_.avail_in = plain.size();
    stream_.next_out = buffer_.data();
    stream_.avail_out = buffer_.size();
    deflate(&stream_, Z_SYNC_FLUSH);
    std::vector<std::uint8_t> bytes(buffer_.data(), stream_.next_out);
    bytes.insert(bytes.end(), {3, 0});  // An empty last block, only to verify the piece.
    if (libdeflate_deflate_decompress(decompressor_.get(), bytes.data(), bytes.size(), buffer_.data(),
                                      plain.size(), nullptr) != LIBDEFLATE_SUCCESS ||
        std::memcmp(buffer_.data(), plain.data(), plain.size()) != 0) {
      throw Error(kPackingFailed);
    }
    bytes.resize(stream_.total_out);
    return bytes;
  }

 private:
  std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor_;
  z_stream stream_{};
  std::vector<std::uint8_t> buffer_;
};

/// Packs pieces for one thread. Several gzip members would be simpler, but some readers stop after the first.
class PiecePacker {
 public:
  PiecePacker() : compressor_(libdeflate_alloc_compressor(kPackingLevel), libdeflate_free_compressor) {
    if (!compressor_ || inflateInit2(&stream_, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~PiecePacker() { inflateEnd(&stream_); }
  PiecePacker(const PiecePacker&) = delete;
  PiecePacker& operator=(const PiecePacker&) = delete;

  PackedPiece pack(std::span<const std::byte> plain, Packing packing) {
    PackedPiece piece{.bytes = mostlyRuns(plain) ? runs_.pack(plain) : packMatches(plain),
                      .length = std::ssize(plain)};
    piece.checksum = packing == Packing::Gzip ? libdeflate_crc32(0, plain.data(), plain.size())
                                              : libdeflate_adler32(1, plain.data(), plain.size());
    return piece;
  }

  std::vector<std::byte> scratch;

 private:
  std::vector<std::uint8_t> packMatches(std::span<const std::byte> plain) {
    packed_.resize(libdeflate_deflate_compress_bound(compressor_.get(), plain.size()));
    const std::size_t size = libdeflate_deflate_compress(compressor_.get(), plain.data(), plain.size(),
                                                         packed_.data(), packed_.size());
    std::vector<std::uint8_t> bytes(packed_.data(), packed_.data() + size);
    reopen(bytes, plain);
    return bytes;
  }

  /// Clears the mark on the last block and pads with an empty stored block (RFC 1951, 3.2.3 and 3.2.4).
  /// Finding that block takes unpacking the piece, which also verifies it.
  void reopen(std::vector<std::uint8_t>& bytes, std::span<const std::byte> plain) {
    constexpr int kUnusedBits = 7;
    constexpr int kLastBlock = 64;
    constexpr int kAtBlockEnd = 128;
    unpacked_.resize(plain.size() + 1);
    inflateReset(&stream_);
    stream_.next_in = bytes.data();
    stream_.avail_in = bytes.size();
    stream_.next_out = unpacked_.data();
    stream_.avail_out = unpacked_.size();
    std::size_t blockStart = 0;  // In bits.
    std::size_t blockEnd = 0;
    bool sound = true;
    do {
      sound = inflate(&stream_, Z_BLOCK) == Z_OK && (stream_.data_type & kAtBlockEnd) != 0;
      blockStart = std::exchange(blockEnd, 8 * stream_.total_in - (stream_.data_type & kUnusedBits));
    } while (sound && (stream_.data_type & kLastBlock) == 0);
    if (!sound || stream_.total_out != plain.size() ||
        std::memcmp(unpacked_.data(), plain.data(), plain.size()) != 0) {
      throw Error(kPackingFailed);
    }
    bytes[blockStart / 8] &= ~(1U << blockStart % 8);
    if (blockEnd % 8 != 0) bytes[blockEnd / 8] &= (1U << blockEnd % 8) - 1;
    bytes.resize((blockEnd + 3 + 7) / 8);
    bytes.insert(bytes.end(), {0, 0, 0xff, 0xff});
  }

  std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor_;
  z_stream stream_{};
  std::vector<std::uint8_t> packed_;
  std::vector<std::uint8_t> unpacked_;
  RunPacker runs_;
};

/// The header and trailer of a gzip (RFC 1952) or zlib (RFC 1950) stream around its pieces.
class PackedStream {
 public:
  PackedStream(Packing packing, const std::function<void(std::span<const std::byte>)>& sink)
      : gzip_(packing == Packing::Gzip), checksum_(gzip_ ? 0 : 1), sink_(sink) {
    put(gzip_ ? std::vector<std::uint8_t>{0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3}
              : std::vector<std::uint8_t>{0x78, 0x5e});
  }
  void add(const PackedPiece& piece) {
    put(piece.bytes);
    checksum_ = (gzip_ ? crc32_combine : adler32_combine)(checksum_, piece.checksum, piece.length);
    length_ += piece.length;
  }
  void finish() {
    std::vector<std::uint8_t> end = {3, 0};  // An empty last block.
    for (int n = 0; n < 4; ++n) end.push_back(checksum_ >> 8 * (gzip_ ? n : 3 - n));
    for (int n = 0; n < 4 && gzip_; ++n) end.push_back(length_ >> 8 * n);
    put(end);
  }

 private:
  void put(const std::vector<std::uint8_t>& bytes) { sink_(std::as_bytes(std::span(bytes))); }

  bool gzip_;
  uLong checksum_;
  std::int64_t length_ = 0;
  const std::function<void(std::span<const std::byte>)>& sink_;
};

}  // namespace

void writePacked(std::string_view lead, std::int64_t pieces, const PieceSource& piece, Packing packing,
                 const std::function<void(std::span<const std::byte>)>& sink, const Progress& progress) {
  const auto share = [&](std::int64_t n) { return static_cast<double>(n) / static_cast<double>(pieces); };
  std::vector<std::unique_ptr<PiecePacker>> packers(workerCount(pieces));
  for (auto& packer : packers) packer = std::make_unique<PiecePacker>();
  PackedStream stream(packing, sink);
  if (!lead.empty()) stream.add(packers[0]->pack(std::as_bytes(std::span(lead)), packing));
  constexpr std::int64_t kBatch = 64;  // Bounds the memory.
  for (std::int64_t first = 0; first < pieces; first += kBatch) {
    std::vector<PackedPiece> batch(std::min(kBatch, pieces - first));
    forEachInParallel(std::ssize(batch), progress.stage(share(first), share(first + std::ssize(batch))),
                      [&](std::int64_t n, int worker, const Progress& /*pulse*/) {
                        batch[n] = packers[worker]->pack(piece(first + n, packers[worker]->scratch), packing);
                      });
    for (const PackedPiece& packed : batch) stream.add(packed);
  }
  stream.finish();
}

}  // namespace isofront::medical
