#pragma once

// What writeImage() hands to each format's writer.

#include <functional>
#include <span>

#include "core/io/medical/packing.h"
#include "core/io/medical/placement.h"
#include "core/io/medical/write.h"

namespace isofront::medical {

struct Output {
  std::filesystem::path target;
  std::string suffix;  ///< One of imageSuffixes().
  std::vector<Image> channels;
  const WriteOptions& options;
  int dimensions = 3;
  bool compress = false;
  /// If not 0, the image is a mask whose voxels are written as 0 or this.
  std::uint8_t inside = 0;

  [[nodiscard]] const Geometry& grid() const { return channels.front().geometry(); }
  /// Whether the origin and the axes say anything.
  [[nodiscard]] bool oriented() const;
  [[nodiscard]] bool placed() const { return oriented() || grid().spacingKnown; }
  /// `count` voxels from `first` on as they are stored, channels together: in the image itself, or in
  /// `scratch`.
  std::span<const std::byte> samples(std::int64_t first, std::int64_t count,
                                     std::vector<std::byte>& scratch) const;
};

/// Passes `lead` and then all samples to `sink`. Packed, they form one stream, made on all cores.
void writeSamples(const Output& output, std::string_view lead, Packing packing,
                  const std::function<void(std::span<const std::byte>)>& sink);

void writeNifti(const Output& output);
void writeNrrd(const Output& output);
void writeMetaImage(const Output& output);
void writeTiff(const Output& output);
void writePng(const Output& output);

}  // namespace isofront::medical
