#include "core/io/medical/output.h"

#include <algorithm>

namespace isofront::medical {
namespace {

constexpr std::int64_t kPieceBytes = 1 << 20;

}  // namespace

bool Output::oriented() const {
  const Geometry plain;
  return grid().orientationKnown || grid().origin != plain.origin || grid().direction != plain.direction;
}

std::span<const std::byte> Output::samples(std::int64_t first, std::int64_t count,
                                           std::vector<std::byte>& scratch) const {
  const std::size_t size = pixelBytes(channels.front().type());
  const auto own = channels.front().bytes().subspan(first * size, count * size);
  if (channels.size() == 1 && inside == 0) return own;
  scratch.resize(own.size() * channels.size());
  if (inside != 0) {
    std::transform(own.begin(), own.end(), scratch.data(), [set = std::byte{inside}](std::byte value) {
      return value == std::byte{0} ? value : set;
    });
    return scratch;
  }
  const std::size_t stride = size * channels.size();
  for (std::size_t part = 0; part < stride; ++part) {
    const std::byte* from = channels[part / size].bytes().data() + first * size + part % size;
    std::byte* to = scratch.data() + part;
    for (std::int64_t n = 0; n < count; ++n) to[n * stride] = from[n * size];
  }
  return scratch;
}

void writeSamples(const Output& output, std::string_view lead, Packing packing,
                  const std::function<void(std::span<const std::byte>)>& sink) {
  const std::int64_t voxels = output.grid().voxelCount();
  const auto voxelBytes =
      static_cast<std::int64_t>(pixelBytes(output.channels.front().type()) * output.channels.size());
  const std::int64_t run = std::max<std::int64_t>(1, kPieceBytes / voxelBytes);
  const std::int64_t pieces = (voxels + run - 1) / run;
  const auto piece = [&](std::int64_t n, std::vector<std::byte>& scratch) {
    return output.samples(n * run, std::min(run, voxels - n * run), scratch);
  };

  const Progress& progress = output.options.progress;

  if (packing == Packing::None) {
    sink(std::as_bytes(std::span(lead)));
    std::vector<std::byte> scratch;
    for (std::int64_t n = 0; n < pieces; ++n) {
      progress.report(static_cast<double>(n) / static_cast<double>(pieces));
      sink(piece(n, scratch));
    }
    return;
  }
  writePacked(lead, pieces, piece, packing, sink, progress);
}

}  // namespace isofront::medical
