#pragma once

// Finding DICOM files and reading their headers, in the decoder and on all cores.

#include <deque>
#include <memory>

#include "core/io/medical/decoded.h"

namespace isofront::medical {

using decoder::Tag;

struct DicomAttributes {
  decoder::Record values;

  [[nodiscard]] bool has(Tag tag) const { return !text(tag).empty(); }
  /// Empty where absent.
  [[nodiscard]] const std::string& text(Tag tag) const;
  /// Empty where absent or malformed.
  [[nodiscard]] std::vector<double> numbers(Tag tag) const;
  [[nodiscard]] double number(Tag tag, double otherwise = 0) const;
  /// Clamped to 32 bits.
  [[nodiscard]] int whole(Tag tag, int otherwise = 0) const;
};

struct DicomFile : DicomAttributes {
  std::filesystem::path path;
  std::vector<decoder::Record> frames;  ///< Per-frame functional groups.
  std::string damage;                   ///< Why it cannot be read, as a clause; else empty.

  /// Whether it is, or once was, an image. A segmentation is none.
  [[nodiscard]] bool isImage() const;
};

/// One decoder for each worker of forEachInParallel().
class Decoders {
 public:
  Decoders();
  HelperProcess& operator[](int worker) { return helpers_[worker]; }

 private:
  std::deque<HelperProcess> helpers_;
};

/// The files in a folder, by name. Hidden ones and links to folders are passed over.
Paths filesIn(const std::filesystem::path& folder, bool recursive, const Progress& progress);

/// The headers of those files that are DICOM, in the same order.
std::vector<DicomFile> readHeaders(const Paths& paths, Decoders& decoders, const Progress& progress);

}  // namespace isofront::medical
