#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/parameters.h"
#include "core/image/geometry.h"

namespace isofront {

/// Where the left button is, in a slice view.
struct Pointer {
  static constexpr double kGripPixels = 7;  ///< How near a handle a press takes hold of it.

  Point position;                  ///< On the shown slice, perhaps beyond the image.
  int sliceAxis = 2;               ///< The image's axis that counts this view's slices.
  double pixelLength = 1;          ///< The physical size of a pixel of the screen.
  std::array<double, 2> travel{};  ///< Pixels rightwards and downwards since the press.
  bool shift = false;
  bool control = false;
  bool again = false;  ///< The second press of a double click.

  /// Whether it has travelled further than a hand trembles.
  [[nodiscard]] bool moved() const { return std::hypot(travel[0], travel[1]) >= 3; }
  /// The distance on the screen to where a point projects onto the slice.
  [[nodiscard]] double pixelsTo(const Point& point, const Geometry& geometry) const {
    const ContinuousIndex from = geometry.toIndex(position);
    const ContinuousIndex to = geometry.toIndex(point);
    const auto along = [&](int axis) {
      return axis == sliceAxis ? 0 : (to[axis] - from[axis]) * geometry.spacing[axis];
    };
    return std::hypot(along(0), along(1), along(2)) / pixelLength;
  }
};

/// What a tool has begun, and keeps between gestures.
struct Sketch {
  static constexpr int kMark = -1;  ///< No outline, but points that show in the slices through them.

  std::vector<Point> points;
  int sliceAxis = kMark;  ///< That of the view in which the points make an outline.
};

enum class SketchKey { Finish, Back, Discard };

/// What the left button does in the slice views. A gesture is one press, any number of drags, and either a
/// release or a cancel. All that it changes is one step of the history. An Error cancels it, with a notice.
class Tool {
 public:
  enum class Task { Viewing, Steering, Painting };
  struct Description {
    std::string_view name;  ///< Also names its icon.
    std::string_view label;
    std::string_view help;
    Task task = Task::Viewing;
    char key = 0;  ///< By default, the digit of its place.
  };

  virtual ~Tool() = default;

  [[nodiscard]] virtual Description description() const = 0;
  /// Those of tool_option that act on it.
  [[nodiscard]] virtual ParameterList options() const { return {}; }

  /// Called as it is taken in hand, and as it is put away.
  virtual void take(bool /*inHand*/) {}
  virtual void press(const Pointer& pointer) = 0;
  virtual void drag(const Pointer& pointer) = 0;
  virtual void release() {}
  /// Undoes what the history does not hold of the gesture so far, or of the click that has just ended.
  virtual void cancel() {}
  /// Otherwise a double click maximises the view.
  [[nodiscard]] virtual bool usesDoubleClick() const { return false; }

  /// The physical radius of the outline that follows the pointer, or 0 for none.
  [[nodiscard]] virtual double brushRadius() const { return 0; }
  [[nodiscard]] virtual Sketch sketch() const { return {}; }
  virtual void edit(SketchKey /*key*/) {}
};

}  // namespace isofront
