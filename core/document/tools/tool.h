#pragma once

#include <array>
#include <string_view>

#include "core/image/geometry.h"

namespace isofront {

/// Where the left button is, in a slice view.
struct Pointer {
  Point position;                  ///< On the shown slice, perhaps beyond the image.
  int sliceAxis = 2;               ///< The image's axis that counts this view's slices.
  double pixelLength = 1;          ///< The physical size of a pixel of the screen.
  std::array<double, 2> travel{};  ///< Pixels rightwards and downwards since the press.
  bool shift = false;
  bool control = false;
};

/// What the left button does in the slice views. A gesture is one press, any number of drags, and either a
/// release or a cancel.
class Tool {
 public:
  struct Description {
    std::string_view name;  ///< Also names its icon.
    std::string_view label;
    std::string_view help;
  };

  virtual ~Tool() = default;

  [[nodiscard]] virtual Description description() const = 0;
  virtual void press(const Pointer& pointer) = 0;
  virtual void drag(const Pointer& pointer) = 0;
  virtual void release() {}
  /// Undoes the gesture so far, or the click that has just ended.
  virtual void cancel() {}
  /// The physical radius of the outline that follows the pointer, or 0 for none.
  [[nodiscard]] virtual double brushRadius() const { return 0; }
};

}  // namespace isofront
