#include "ui/surface/volume_prop.h"

#include <vtkColorTransferFunction.h>
#include <vtkFloatArray.h>
#include <vtkGPUVolumeRayCastMapper.h>
#include <vtkImageData.h>
#include <vtkMatrix4x4.h>
#include <vtkPiecewiseFunction.h>
#include <vtkPointData.h>
#include <vtkVolume.h>
#include <vtkVolumeProperty.h>

#include <QColor>
#include <cmath>

#include "core/image/placement.h"

namespace isofront::ui {
namespace {

struct VolumeStop {
  double value;
  QRgb colour;
  double opacity;  ///< Of a slab one voxel thick.
};

std::array<VolumeStop, 3> stopsOfPreset(VolumePreset preset, const IntensityRange& window) {
  const auto at = [&](double share) { return std::lerp(window.low, window.high, share); };
  switch (preset) {
    case VolumePreset::Bone:
      return {{{150, 0xb08868, 0}, {300, 0xe8d8b8, 0.5}, {900, 0xfffcf0, 0.9}}};
    case VolumePreset::Vessels:
      return {{{90, 0x781810, 0}, {200, 0xd85838, 0.3}, {600, 0xfff4e0, 0.85}}};
    case VolumePreset::Skin:
      return {{{-600, 0xc89070, 0}, {-300, 0xe0b090, 0.6}, {0, 0xf0c8a8, 1}}};
    case VolumePreset::Maximum:
      return {{{at(0), 0x000000, 0}, {at(0.5), 0xb0b0b0, 0.6}, {at(1), 0xffffff, 0.9}}};
    case VolumePreset::Tissue:
    case VolumePreset::None:
      break;
  }
  return {{{at(0.2), 0x906850, 0}, {at(0.5), 0xd8b8a0, 0.25}, {at(1), 0xfff8f0, 0.8}}};
}

}  // namespace

Image volumeForRendering(const Scan& scan) {
  constexpr double kMostAcross = 256;
  const Geometry& grid = scan.image.geometry();
  Geometry coarse = grid;
  ContinuousIndex first;
  for (int axis = 0; axis < 3; ++axis) {
    const auto size = static_cast<double>(grid.size[axis]);
    const double count = std::clamp(size, 2.0, kMostAcross);
    coarse.size[axis] = static_cast<std::int64_t>(count);
    coarse.spacing[axis] *= size / count;
    first[axis] = (size / count - 1) / 2;
  }
  if (grid.mirrored()) {
    first[2] = static_cast<double>(grid.size[2] - 1) - first[2];
    for (int row = 0; row < 3; ++row) coarse.direction[3 * row + 2] *= -1;
  }
  coarse.origin = grid.toPoint(first);
  Image voxels = placeImage(scan.image, coarse).toFloat();
  if (voxels.bytes().data() == scan.image.bytes().data()) voxels = voxels.clone();
  // The renderer spreads a table of fixed length over the range, so outliers must not widen it.
  const IntensityRange usual = scan.intensities.usualRange();
  for (float& value : voxels.voxels<float>())
    value = static_cast<float>(value > usual.low ? std::min<double>(value, usual.high) : usual.low);
  return voxels;
}

double firstSolidValue(VolumePreset preset, const IntensityRange& window) {
  return stopsOfPreset(preset, window)[1].value;
}

VolumeProp::VolumeProp(Image voxels, const Point& origin)
    : voxels_(std::move(voxels)),
      mapper_(vtkSmartPointer<vtkGPUVolumeRayCastMapper>::New()),
      volume_(vtkSmartPointer<vtkVolume>::New()) {
  const Geometry& grid = voxels_.geometry();
  vtkNew<vtkFloatArray> values;
  values->SetArray(voxels_.voxels<float>().data(), grid.voxelCount(), 1);
  vtkNew<vtkImageData> image;
  image->SetDimensions(static_cast<int>(grid.size[0]), static_cast<int>(grid.size[1]),
                       static_cast<int>(grid.size[2]));
  image->SetSpacing(grid.spacing.data());
  image->GetPointData()->SetScalars(values);
  vtkNew<vtkMatrix4x4> placement;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column)
      placement->SetElement(row, column, grid.direction[3 * row + column]);
    placement->SetElement(row, 3, grid.origin[row] - origin[row]);
  }
  mapper_->SetInputData(image);
  mapper_->AutoAdjustSampleDistancesOff();
  volume_->SetMapper(mapper_);
  volume_->SetUserMatrix(placement);
  vtkVolumeProperty& look = *volume_->GetProperty();
  look.SetInterpolationTypeToLinear();
  look.SetScalarOpacityUnitDistance(grid.finestSpacing());
  look.SetAmbient(0.3);
  look.SetDiffuse(0.75);
  look.SetSpecular(0.15);
}

VolumeProp::~VolumeProp() = default;

vtkProp3D* VolumeProp::prop() const {
  return volume_;
}

void VolumeProp::style(VolumePreset preset, const IntensityRange& window) {
  vtkNew<vtkColorTransferFunction> colours;
  vtkNew<vtkPiecewiseFunction> opacities;
  for (const VolumeStop& stop : stopsOfPreset(preset, window)) {
    colours->AddRGBPoint(stop.value, qRed(stop.colour) / 255.0, qGreen(stop.colour) / 255.0,
                         qBlue(stop.colour) / 255.0);
    opacities->AddPoint(stop.value, stop.opacity);
  }
  const bool maximum = preset == VolumePreset::Maximum;
  maximum ? mapper_->SetBlendModeToMaximumIntensity() : mapper_->SetBlendModeToComposite();
  vtkVolumeProperty& look = *volume_->GetProperty();
  look.SetShade(maximum ? 0 : 1);
  look.SetColor(colours);
  look.SetScalarOpacity(opacities);
}

void VolumeProp::coarsen(std::int64_t pixels) {
  mapper_->SetImageSampleDistance(static_cast<float>(pixels));
  mapper_->SetSampleDistance(
      static_cast<float>(voxels_.geometry().finestSpacing() * std::sqrt(static_cast<double>(pixels))));
}

}  // namespace isofront::ui
