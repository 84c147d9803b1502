#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/image/sparse_mask.h"

namespace isofront {

/// sRGB red, green and blue.
using Colour = std::array<std::uint8_t, 3>;

/// Everything about a label but its voxels.
struct LabelStyle {
  std::int32_t value = 1;  ///< What a label map stores for it. Positive, and unique within a set.
  std::string name;        ///< UTF-8.
  Colour colour{};
  double opacity = 1;  ///< 0 to 1.
  bool visible = true;
  bool locked = false;  ///< Painting and erasing leave its voxels alone.

  /// "Label N", in a colour that differs clearly from those of nearby values.
  static LabelStyle standard(std::int32_t value);
  bool operator==(const LabelStyle&) const = default;
};

struct Label {
  LabelStyle style;
  SparseMask voxels;

  bool operator==(const Label&) const = default;
};

/// What painting does where other labels lie.
struct PaintRule {
  enum class Kind {
    OverAll,  ///< Takes voxels from every label that is not locked.
    OverOne,  ///< Paints only on the label `over`, or for 0 only where there is no label.
    Overlap,  ///< Leaves the other labels as they are.
  };
  Kind kind = Kind::OverAll;
  std::int32_t over = 0;
};

/// The labels of one grid. They may overlap.
///
/// A set is a value: a copy shares all voxels with the original, and changing either leaves the other as it
/// was. So a copy serves as an undo step, or as a snapshot for another thread.
class LabelSet {
 public:
  static constexpr std::size_t kMostLabels = 65535;

  LabelSet() = default;
  explicit LabelSet(const Geometry& geometry) : geometry_(geometry) {}
  /// One label in the standard style for each value of a label map. 0, NaN and negative values are no label.
  /// Throws Error for values that are not whole numbers, and for more than kMostLabels of them.
  static LabelSet fromLabelMap(const Image& map);

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  /// By value.
  [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }
  /// Null where there is none. Valid until the set changes.
  [[nodiscard]] const Label* find(std::int32_t value) const;
  /// Throws UsageError where there is none.
  [[nodiscard]] const Label& at(std::int32_t value) const;
  /// The highest value that holds the voxel, or 0.
  [[nodiscard]] std::int32_t valueAt(const Index& index) const;
  /// The lowest value that is free.
  [[nodiscard]] std::int32_t unusedValue() const;
  /// The voxels of any label.
  [[nodiscard]] SparseMask allVoxels() const;

  /// Adds a label, or replaces the one of that value, locked or not. Its grid must have this set's size.
  void put(Label label);
  /// Restyles the label of that value, or adds it without voxels.
  void setStyle(const LabelStyle& style);
  void remove(std::int32_t value);
  /// Adds voxels to a label. Unless labels may overlap, the voxels of locked labels are left out.
  /// A locked label is not painted.
  void paint(std::int32_t value, const SparseMask& stroke, const PaintRule& rule = {});
  /// Takes voxels from a label, or for 0 from every label. Locked labels keep theirs.
  void erase(std::int32_t value, const SparseMask& stroke);

  /// One value a voxel, in the smallest of uint8, uint16 and int32 that holds them. Where labels overlap,
  /// the smallest label keeps the voxel, so that a lesion survives in its organ, and a warning says who lost.
  [[nodiscard]] Image toLabelMap(Warnings& warnings) const;

  /// By styles and voxels.
  bool operator==(const LabelSet& other) const { return labels_ == other.labels_; }

 private:
  [[nodiscard]] std::ptrdiff_t position(std::int32_t value) const;

  Geometry geometry_;
  std::vector<Label> labels_;
};

/// The smallest of uint8, uint16 and int32 that holds a label's value.
PixelType labelPixelType(std::int32_t highestValue);

}  // namespace isofront
