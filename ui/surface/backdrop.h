#pragma once

#include "ui/surface/volume_prop.h"

class vtkRenderer;

namespace isofront::ui {

/// Keeps the slice planes, the rendered volume and the curves of a renderer in line with the session.
class Backdrop {
 public:
  /// `worker` prepares the volume, and must end before this object does.
  Backdrop(Session& session, vtkRenderer* renderer, Worker& worker);
  ~Backdrop();
  Backdrop(const Backdrop&) = delete;
  Backdrop& operator=(const Backdrop&) = delete;

  /// Before each picture.
  void update(bool resting);
  /// After it: coarsens the volume until a picture is quick. Returns whether it wants to be drawn again.
  bool measured(bool resting, double seconds);
  /// Whether the volume is still being prepared.
  [[nodiscard]] bool busy() const { return preparing_; }
  [[nodiscard]] bool showsVolume() const { return volumeShown_; }
  /// Whether a line of sight stops at this voxel.
  [[nodiscard]] bool solidAt(const Index& voxel) const;

  Signal<> changed;

 private:
  void prepareVolume();
  void replace(Props& shown, Props next);

  Session& session_;
  vtkRenderer* renderer_;
  Worker& worker_;
  Props planes_;
  Props curves_;
  Props volumes_;
  std::unique_ptr<VolumeProp> volume_;
  std::weak_ptr<const Scan> volumeOf_;
  bool planesStale_ = true;
  bool curvesStale_ = true;
  bool styleStale_ = true;
  bool preparing_ = false;
  bool volumeShown_ = false;
  std::array<std::int64_t, 2> coarseness_{4, 2};  ///< While moving, and at rest.
  int volumeFrames_ = 0;                          ///< Since its shaders last changed.
  std::vector<Connection> connections_;
};

}  // namespace isofront::ui
