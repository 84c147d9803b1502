#pragma once

// What passes between the library and the helper isofront-dicom-labels, which holds DCMTK.

#include <array>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/image/vector.h"

namespace isofront::dicom_labels {

struct Segment {
  std::int32_t number = 0;  ///< What frames and contours refer to it by.
  std::int32_t value = 0;   ///< Its label's.
  std::string name;
  bool hasColour = false;
  std::array<std::uint8_t, 3> colour{};

  void fields(auto& archive) { archive(number, value, name, hasColour, colour); }
};

/// Where a frame's pixels lie, in LPS millimetres.
struct FramePlace {
  Vector position{};  ///< The centre of the first pixel.
  Vector along{};     ///< The direction of a row.
  Vector down{};      ///< The direction of a column.
  /// Along, down, and from frame to frame. The last is 0 where the file does not say.
  std::array<double, 3> spacing{};
};

struct PixelRun {
  std::uint16_t segment = 0;
  std::uint16_t row = 0;
  std::uint16_t column = 0;
  std::uint16_t length = 0;
};

struct Frame {
  FramePlace place;
  std::vector<PixelRun> runs;

  void fields(auto& archive) { archive(place, runs); }
};

struct Contour {
  std::int32_t segment = 0;
  std::vector<Vector> points;  ///< A closed polygon.

  void fields(auto& archive) { archive(segment, points); }
};

/// The reply to kRead and a path. A SEG has frames, and an RTSTRUCT has contours.
struct Contents {
  std::string frameOfReferenceUid;
  std::string seriesUid;  ///< Of the image that it was drawn on.
  std::vector<Segment> segments;
  std::uint16_t columns = 0;
  std::uint16_t rows = 0;
  std::vector<Frame> frames;
  std::vector<Contour> contours;
  std::vector<std::string> warnings;

  void fields(auto& archive) {
    archive(frameOfReferenceUid, seriesUid, segments, columns, rows, frames, contours, warnings);
  }
};

struct SourceSlice {
  FramePlace place;
  std::string sopClassUid;
  std::string sopInstanceUid;
  std::int32_t frame = 0;  ///< Within its file, from 0.

  void fields(auto& archive) { archive(place, sopClassUid, sopInstanceUid, frame); }
};

/// Follows kDescribe. The reply is a binary SEG file in explicit little-endian syntax, up to its pixel data.
struct SegPlan {
  struct PlannedFrame {
    std::uint16_t segment = 0;
    std::uint32_t slice = 0;
  };

  std::string sourceFile;  ///< Gives the patient and the study.
  std::vector<Segment> segments;
  std::uint16_t columns = 0;
  std::uint16_t rows = 0;
  bool overlap = false;
  bool evenlySpaced = true;  ///< If not, a slice's third spacing is the widest gap.
  std::vector<SourceSlice> slices;
  std::vector<PlannedFrame> frames;

  void fields(auto& archive) {
    archive(sourceFile, segments, columns, rows, overlap, evenlySpaced, slices, frames);
  }
};

/// The first byte of a request.
constexpr char kRead = 'r';
constexpr char kDescribe = 'd';

/// Copies plain values, strings, vectors and structures with fields() to bytes or from them.
class Archive {
 public:
  template <class T>
  static std::string pack(T& message) {
    Archive archive(true, {});
    archive(message);
    return std::move(archive.packed_);
  }
  template <class T>
  static T unpack(std::string_view bytes) {
    T message;
    Archive(false, bytes)(message);
    return message;
  }

  void operator()(auto&... values) { (field(values), ...); }

 private:
  Archive(bool packing, std::string_view unread) : packing_(packing), unread_(unread) {}

  template <class T>
  void field(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      if (packing_) packed_.append(reinterpret_cast<const char*>(&value), sizeof value);
      if (packing_) return;
      requireUnread(sizeof value);
      std::memcpy(&value, unread_.data(), sizeof value);
      unread_.remove_prefix(sizeof value);
    } else if constexpr (requires { value.size(); }) {
      std::size_t count = value.size();
      field(count);
      if (!packing_) requireUnread(count);
      value.resize(count);
      for (auto& element : value) field(element);
    } else {
      value.fields(*this);
    }
  }
  void requireUnread(std::size_t bytes) const {
    if (bytes > unread_.size()) throw std::length_error("A message of the DICOM helper is cut short.");
  }

  bool packing_;
  std::string_view unread_;
  std::string packed_;
};

}  // namespace isofront::dicom_labels
