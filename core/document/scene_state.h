#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/document/signal.h"
#include "core/image/geometry.h"

namespace isofront {

/// The 3D view's camera, in physical space. Its rays are parallel.
struct CameraPose {
  using Direction = std::array<double, 3>;

  Point focus;               ///< Shown in the middle.
  Direction sight{0, 1, 0};  ///< The unit vector along which it looks.
  Direction up{0, 0, 1};     ///< A unit vector at right angles to that.
  double halfHeight = 1;     ///< The length from the middle of the view to its top.

  [[nodiscard]] Direction right() const;
  /// The lengths by which a point shows right of the middle, and above it.
  [[nodiscard]] std::array<double, 2> project(const Point& point) const;
  bool operator==(const CameraPose&) const = default;
};

/// A closed polygon that was drawn on the 3D view.
struct Lasso {
  CameraPose pose;
  std::vector<std::array<double, 2>> corners;  ///< As CameraPose::project() gives them.
};

/// A polyline, coloured by a value at each of its points.
struct Curve {
  std::vector<Point> points;
  std::vector<double> values;
};

enum class VolumePreset { None, Bone, Vessels, Skin, Tissue, Maximum };

/// What the 3D view shows besides the front and the labels.
struct SceneOptions {
  bool slicePlanes = false;
  VolumePreset volume = VolumePreset::None;

  bool operator==(const SceneOptions&) const = default;
};

/// What the 3D view shares with the rest of the session. None of it affects a result.
class SceneState {
 public:
  /// Nothing until the view has set one up for the image.
  [[nodiscard]] const std::optional<CameraPose>& pose() const { return pose_; }
  void setPose(const CameraPose& pose);

  [[nodiscard]] const SceneOptions& options() const { return options_; }
  void setOptions(const SceneOptions& options);

  [[nodiscard]] const std::map<std::string, std::vector<Curve>>& curves() const { return curves_; }
  /// Replaces the curves of that name, which run from blue at their lowest value to yellow at their highest.
  /// Surfaces are translucent while there are any.
  void setCurves(const std::string& name, std::vector<Curve> curves);

  /// While this is set, the left button draws a lasso instead of turning the view, and hands it over.
  std::function<void(const Lasso&)> cut;

  Signal<> poseChanged;
  Signal<> optionsChanged;
  Signal<> curvesChanged;

 private:
  std::optional<CameraPose> pose_;
  SceneOptions options_;
  std::map<std::string, std::vector<Curve>> curves_;
};

}  // namespace isofront
