#pragma once

#include "core/document/session.h"
#include "core/shapes/radiograph/settings.h"

namespace isofront {

namespace radiograph_setting {

inline constexpr Parameter kLabels{
    .name = "labels-as",
    .label = "Labels",
    .kind = ParameterKind::Choice,
    .choices = "outlined|removed|ignored",
    .help = "Draw the outlines of the visible labels, or take them out of the CT."};
inline constexpr Parameter kCurrentOnly{.name = "current-only",
                                        .label = "Only the current label",
                                        .kind = ParameterKind::Flag,
                                        .minimum = 0,
                                        .maximum = 1,
                                        .help = "Outline or remove the current label alone."};

}  // namespace radiograph_setting

/// One picture of the radiograph view.
struct Exposure {
  Image transmission;
  Image film;
  Image outlines;       ///< Empty unless labels are outlined.
  bool draft = false;   ///< It has fewer pixels, and the full picture is to come.
  std::string problem;  ///< Why there is no picture.
};

/// A radiograph that follows the 3D camera, the labels and the parameters. No call waits for the device.
class Radiography {
 public:
  explicit Radiography(Session& session);

  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  void setParameters(const Parameters& parameters);
  /// The width and height of the view. With none, nothing is computed and the device's memory is given back.
  void setPixels(const std::array<int, 2>& pixels);

  /// The latest, which may lag behind the camera.
  [[nodiscard]] const Exposure& exposure() const { return exposure_; }

  Signal<> changed;

 private:
  struct Request;
  struct Darkroom;
  void refresh();

  Session& session_;
  Parameters parameters_;
  std::array<int, 2> pixels_{};
  Exposure exposure_;
  std::shared_ptr<Darkroom> darkroom_;  ///< For the device's thread only.
  std::vector<Connection> following_;
};

}  // namespace isofront
