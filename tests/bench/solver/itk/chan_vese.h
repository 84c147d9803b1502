#pragma once

#include <itkScalarChanAndVeseSparseLevelSetImageFilter.h>
#include <itkSinRegularizedHeavisideStepFunction.h>

#include "tests/bench/solver/itk/job.h"

namespace isofront::bench {

/// ITK's sparse Chan–Vese filter, with the region model's balance of forces, halted when its front rests.
///
/// Its time is not comparable. Its step is a constant, and it puts the front back on voxel centres before
/// each one, so a voxel changes sides at once if the force is strong enough, and otherwise never.
template <class Field>
class ChanVeseSolver : public itk::ScalarChanAndVeseSparseLevelSetImageFilter<Field, Field, Field> {
 public:
  using Pointer = itk::SmartPointer<ChanVeseSolver>;
  itkFactorylessNewMacro(ChanVeseSolver);

  void prepare(Field* image, const Field* start, const PeerJob& job) {
    this->SetFunctionCount(1);
    this->SetLevelSet(0, start);
    this->SetFeatureImage(image);
    this->SetUseImageSpacing(true);
    // The arctangent's long tails would count a tenth of the background as inside.
    heaviside_->SetEpsilon(1);
    this->GetDifferenceFunction(0)->SetDomainFunction(heaviside_);
    this->GetDifferenceFunction(0)->SetCurvatureWeight(static_cast<float>(kGain * job.smoothness));
  }

  /// Negative inside.
  [[nodiscard]] const Field* phi() const { return this->m_LevelSet[0]; }

 protected:
  /// The region model divides the data term by the squared contrast.
  void InitializeIteration() override {
    itk::ScalarChanAndVeseSparseLevelSetImageFilter<Field, Field, Field>::InitializeIteration();
    const auto& sides = *this->m_SharedData->m_LevelSetDataPointerVector[0];
    const double contrast = sides.m_ForegroundConstantValues - sides.m_BackgroundConstantValues;
    const auto weight = static_cast<float>(kGain / (contrast * contrast));
    this->GetDifferenceFunction(0)->SetLambda1(weight);
    this->GetDifferenceFunction(0)->SetLambda2(weight);
    volumes_.push_back(sides.m_WeightedNumberOfPixelsInsideLevelSet);
  }

  bool Halt() override {
    const std::size_t count = volumes_.size();
    return count > kRestSteps &&
           std::abs(volumes_.back() - volumes_[count - 1 - kRestSteps]) <= kRestChange * volumes_.back();
  }

 private:
  /// With ITK's step of 0.2 and δ(0) = π/4, 3% of full speed moves the half voxel that changes a side.
  static constexpr double kGain = 100;
  static constexpr std::size_t kRestSteps = 4;
  static constexpr double kRestChange = 1e-3;

  using Heaviside = itk::SinRegularizedHeavisideStepFunction<float, float>;
  Heaviside::Pointer heaviside_ = Heaviside::New();
  std::vector<double> volumes_;
};

}  // namespace isofront::bench
