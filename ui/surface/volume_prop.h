#pragma once

#include "ui/surface/props.h"

class vtkGPUVolumeRayCastMapper;
class vtkVolume;

namespace isofront::ui {

/// A float32 copy for ray casting: right-handed, without NaN, and of at most a few million voxels.
Image volumeForRendering(const Scan& scan);

/// The lowest value at which a preset is opaque enough to be clicked on.
double firstSolidValue(VolumePreset preset, const IntensityRange& window);

/// The image, rendered by ray casting.
class VolumeProp {
 public:
  /// `voxels` are from volumeForRendering(), and `origin` is that of the whole grid.
  VolumeProp(Image voxels, const Point& origin);
  ~VolumeProp();
  VolumeProp(const VolumeProp&) = delete;
  VolumeProp& operator=(const VolumeProp&) = delete;

  [[nodiscard]] vtkProp3D* prop() const;
  /// The presets that are not in Hounsfield units follow the display window.
  void style(VolumePreset preset, const IntensityRange& window);
  /// Casts a ray for every so many pixels each way.
  void coarsen(std::int64_t pixels);

 private:
  Image voxels_;
  vtkSmartPointer<vtkGPUVolumeRayCastMapper> mapper_;
  vtkSmartPointer<vtkVolume> volume_;
};

}  // namespace isofront::ui
