#pragma once

// ITK's two sparse-field solvers, halted at a given time, and the functions that drive them.

#include <itkGeodesicActiveContourLevelSetFunction.h>
#include <itkGradientMagnitudeRecursiveGaussianImageFilter.h>
#include <itkParallelSparseFieldLevelSetImageFilter.h>
#include <itkSegmentationLevelSetImageFilter.h>
#include <itkSigmoidImageFilter.h>

#include "tests/bench/solver/itk/job.h"

namespace isofront::bench {

/// Sums the steps that a filter applies, and shortens the last one.
template <class Filter>
class HaltedAtTime : public Filter {
 public:
  double timeLeft = 0;

 protected:
  [[nodiscard]] double shortened(double step) const { return std::min(step, timeLeft); }
  /// A step of 0 means that nothing moves any more.
  bool Halt() override {
    timeLeft -= lastStep;
    return timeLeft <= 0 || (this->GetElapsedIterations() > 0 && lastStep == 0);
  }

  double lastStep = 0;
};

/// The solver of ThresholdSegmentationLevelSetImageFilter and GeodesicActiveContourLevelSetImageFilter.
template <class Field>
class StockSolver : public HaltedAtTime<itk::SegmentationLevelSetImageFilter<Field, Field>> {
 public:
  using Pointer = itk::SmartPointer<StockSolver>;
  itkFactorylessNewMacro(StockSolver);

  void drive(itk::SegmentationLevelSetFunction<Field>* function) {
    this->SetSegmentationFunction(function);
    this->SetFeatureImage(function->GetFeatureImage());
    this->SetAutoGenerateSpeedAdvection(false);
  }

 protected:
  void ApplyUpdate(const double& step) override {
    this->lastStep = this->shortened(step);
    itk::SparseFieldLevelSetImageFilter<Field, Field>::ApplyUpdate(this->lastStep);
  }
};

/// ITK-SNAP's solver.
template <class Field>
class ParallelSolver : public HaltedAtTime<itk::ParallelSparseFieldLevelSetImageFilter<Field, Field>> {
 public:
  using Pointer = itk::SmartPointer<ParallelSolver>;
  itkFactorylessNewMacro(ParallelSolver);

  /// This filter leaves out the spacing, so it is set here as the stock filter sets it.
  void drive(itk::SegmentationLevelSetFunction<Field>* function) {
    const auto& spacing = function->GetFeatureImage()->GetSpacing();
    std::array<double, Field::ImageDimension> scales{};
    for (unsigned axis = 0; axis < scales.size(); ++axis) scales[axis] = 1 / spacing[axis];
    function->Initialize(Field::SizeType::Filled(1));
    function->SetScaleCoefficients(scales.data());
    this->m_ConstantGradientValue = 1 / std::ranges::max(scales);
    this->SetDifferenceFunction(function);
  }

 protected:
  void ThreadedApplyUpdate(const double& step, itk::ThreadIdType unit) override {
    if (unit == 0) this->lastStep = this->shortened(step);
    itk::ParallelSparseFieldLevelSetImageFilter<Field, Field>::ThreadedApplyUpdate(this->shortened(step),
                                                                                   unit);
  }
};

/// ThresholdSegmentationLevelSetFunction differs from its base only in filling the speed image. This one
/// fills it with the normalised, clipped speed.
template <class Field>
class WindowFunction : public itk::SegmentationLevelSetFunction<Field> {
 public:
  using Pointer = itk::SmartPointer<WindowFunction>;
  itkFactorylessNewMacro(WindowFunction);

  void prepare(const Field* image, const PeerJob& job) {
    this->SetFeatureImage(image);
    this->AllocateSpeedImage();
    const auto middle = static_cast<float>((job.lower + job.upper) / 2);
    const auto perHalfWidth = static_cast<float>(2 / (job.upper - job.lower));
    const float* voxels = image->GetBufferPointer();
    std::transform(voxels, voxels + image->GetPixelContainer()->Size(),
                   this->GetSpeedImage()->GetBufferPointer(),
                   [&](float value) { return std::max(-1.0F, 1 - std::abs(value - middle) * perHalfWidth); });
    this->SetPropagationWeight(1);
    this->SetCurvatureWeight(static_cast<float>(job.smoothness));
    this->SetAdvectionWeight(0);
  }
};

/// The geodesic active contour, with the gradient and sigmoid filters of ITK's example.
template <class Field>
class EdgeFunction : public itk::GeodesicActiveContourLevelSetFunction<Field> {
 public:
  using Pointer = itk::SmartPointer<EdgeFunction>;
  itkFactorylessNewMacro(EdgeFunction);

  void prepare(const Field* image, const PeerJob& job) {
    const auto gradient = itk::GradientMagnitudeRecursiveGaussianImageFilter<Field, Field>::New();
    gradient->SetInput(image);
    gradient->SetSigma(job.edgeSigma);
    const auto sigmoid = itk::SigmoidImageFilter<Field, Field>::New();
    sigmoid->SetInput(gradient->GetOutput());
    sigmoid->SetAlpha(-job.edgeWidth);
    sigmoid->SetBeta(job.edgeLevel);
    sigmoid->SetOutputMinimum(0);
    sigmoid->SetOutputMaximum(1);
    sigmoid->Update();
    const typename Field::Pointer speed = sigmoid->GetOutput();
    speed->DisconnectPipeline();
    this->SetFeatureImage(speed);
    this->SetSpeedImage(speed);
    this->SetDerivativeSigma(0);  // ∇g by central differences, with no second blur.
    this->AllocateAdvectionImage();
    this->CalculateAdvectionImage();
    this->SetPropagationWeight(static_cast<float>(job.balloon));
    this->SetCurvatureWeight(static_cast<float>(job.smoothness));
    this->SetAdvectionWeight(static_cast<float>(job.attraction));
  }
};

}  // namespace isofront::bench
