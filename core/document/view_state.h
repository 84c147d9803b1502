#pragma once

#include "core/document/intensities.h"
#include "core/document/signal.h"

namespace isofront {

enum class ColourMap { Grey, Inverted, Hot, Viridis, Signed };

/// How voxels and overlays are coloured.
struct Appearance {
  IntensityRange window;
  ColourMap colourMap = ColourMap::Grey;
  bool interpolated = true;
  bool overlaysVisible = true;
  bool tinted = false;          ///< Whether the voxels between the thresholds are marked.
  double overlayOpacity = 0.3;  ///< Of the fill. Outlines are opaque.

  bool operator==(const Appearance&) const = default;
};

/// What the linked views share. None of it affects a result.
class ViewState {
 public:
  /// The whole of a new image, with the crosshair in its middle.
  /// `open` swaps the image. It runs before any signal, so that no listener meets one grid's crosshair on
  /// another.
  void reset(const Geometry& geometry, const IntensityRange& window, const std::function<void()>& open);

  [[nodiscard]] const Index& crosshair() const { return crosshair_; }
  /// Moves to the nearest voxel of the image.
  void setCrosshair(Index voxel);

  /// The position in the middle of the views.
  [[nodiscard]] const ContinuousIndex& centre() const { return centre_; }
  /// 1 where the whole image fits.
  [[nodiscard]] double zoom() const { return zoom_; }
  void panTo(ContinuousIndex centre);
  /// `anchor` keeps its place on the screen.
  void zoomBy(double factor, const ContinuousIndex& anchor);
  void fit();
  void setFraming(const ContinuousIndex& centre, double zoom);

  [[nodiscard]] const Appearance& appearance() const { return appearance_; }
  /// Keeps the opacity within 0 to 1, and ignores a window that is empty or not finite.
  void setAppearance(Appearance appearance);
  /// Changes one field of the appearance.
  template <class T>
  void set(T Appearance::* field, const T& value) {
    Appearance next = appearance_;
    next.*field = value;
    setAppearance(next);
  }

  Signal<> crosshairMoved;
  Signal<> framingChanged;
  Signal<> appearanceChanged;

 private:
  Size size_{1, 1, 1};
  Index crosshair_;
  ContinuousIndex centre_;
  double zoom_ = 1;
  Appearance appearance_;
};

}  // namespace isofront
