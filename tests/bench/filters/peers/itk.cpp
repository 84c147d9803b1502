#include <itkCannyEdgeDetectionImageFilter.h>
#include <itkConnectedComponentImageFilter.h>
#include <itkCurvatureAnisotropicDiffusionImageFilter.h>
#include <itkDiscreteGaussianImageFilter.h>
#include <itkGradientMagnitudeImageFilter.h>
#include <itkGradientMagnitudeRecursiveGaussianImageFilter.h>
#include <itkHessianRecursiveGaussianImageFilter.h>
#include <itkHessianToObjectnessMeasureImageFilter.h>
#include <itkLaplacianImageFilter.h>
#include <itkLaplacianRecursiveGaussianImageFilter.h>
#include <itkMedianImageFilter.h>
#include <itkSignedMaurerDistanceMapImageFilter.h>
#include <itkSmoothingRecursiveGaussianImageFilter.h>
#include <itkSobelEdgeDetectionImageFilter.h>

#include "tests/bench/filters/peers/peer.h"

namespace peers {
namespace {

using Volume = itk::Image<float, 3>;
using Bytes = itk::Image<std::uint8_t, 3>;

template <class Image>
typename Image::Pointer wrap(Job& job) {
  typename Image::SizeType size;
  for (unsigned axis = 0; axis < Image::ImageDimension; ++axis) size[axis] = job.size[axis];
  auto image = Image::New();
  image->SetRegions(size);
  if constexpr (std::is_same_v<Image, Bytes>) {
    image->GetPixelContainer()->SetImportPointer(job.bytes.data(), job.bytes.size());
  } else {
    image->GetPixelContainer()->SetImportPointer(job.voxels.data(), job.voxels.size());
  }
  return image;
}

/// Runs a pipeline from `first` to `last`. Its result is scaled to our unit, and no lower than `least`.
template <class Last>
Work pipeline(const itk::ProcessObject::Pointer& first, const Last& last, float scale = 1,
              float least = -INFINITY) {
  return {"ITK",
          [=] {
            first->Modified();
            last->Update();
          },
          [=] {
            const auto* voxels = last->GetOutput()->GetBufferPointer();
            std::vector<float> result(voxels,
                                      voxels + last->GetOutput()->GetBufferedRegion().GetNumberOfPixels());
            for (float& value : result) value = std::max(value * scale, least);
            return result;
          }};
}

template <class Filter, class Configure>
Work single(Job& job, Configure configure, float scale = 1, float least = -INFINITY) {
  const auto filter = Filter::New();
  filter->SetInput(wrap<typename Filter::InputImageType>(job));
  configure(*filter);
  return pipeline(filter.GetPointer(), filter, scale, least);
}

template <class Image>
Work diffusion(Job& job) {
  return single<itk::CurvatureAnisotropicDiffusionImageFilter<Image, Image>>(job, [&](auto& filter) {
    filter.SetNumberOfIterations(static_cast<unsigned>(job.value));
    filter.SetConductanceParameter(3);
    filter.SetTimeStep(Image::ImageDimension == 2 ? 0.125 : 0.0625);
  });
}

Work itkVesselness(Job& job) {
  using Hessians = itk::Image<itk::SymmetricSecondRankTensor<float, 3>, 3>;
  const auto hessian = itk::HessianRecursiveGaussianImageFilter<Volume, Hessians>::New();
  hessian->SetInput(wrap<Volume>(job));
  hessian->SetSigma(job.value);
  hessian->SetNormalizeAcrossScale(true);
  const auto measure = itk::HessianToObjectnessMeasureImageFilter<Hessians, Volume>::New();
  measure->SetInput(hessian->GetOutput());
  measure->SetScaleObjectnessMeasure(false);
  measure->SetGamma(10);
  return pipeline(hessian.GetPointer(), measure);
}

}  // namespace

Work withItk(Job& job) {
  const auto is = [&](const char* kind) { return job.kind == kind; };
  const auto asItIs = [](auto&) {};
  const auto withSigma = [&](auto& filter) { filter.SetSigma(job.value); };
  if (is("diffusion"))
    return job.size[2] == 1 ? diffusion<itk::Image<float, 2>>(job) : diffusion<Volume>(job);
  if (job.size[2] == 1) return {};
  if (is("gaussian") && job.value < 1) {
    return single<itk::DiscreteGaussianImageFilter<Volume, Volume>>(
        job, [&](auto& filter) { filter.SetVariance(job.value * job.value); });
  }
  if (is("gaussian"))
    return single<itk::SmoothingRecursiveGaussianImageFilter<Volume, Volume>>(job, withSigma);
  if (is("median")) {
    return single<itk::MedianImageFilter<Volume, Volume>>(
        job, [&](auto& filter) { filter.SetRadius(static_cast<unsigned>(job.value) / 2); });
  }
  if (is("gradient") && job.value == 0)
    return single<itk::GradientMagnitudeImageFilter<Volume, Volume>>(job, asItIs);
  if (is("gradient"))
    return single<itk::GradientMagnitudeRecursiveGaussianImageFilter<Volume, Volume>>(job, withSigma);
  if (is("sobel")) return single<itk::SobelEdgeDetectionImageFilter<Volume, Volume>>(job, asItIs, 1.0F / 44);
  if (is("laplacian") && job.value == 0)
    return single<itk::LaplacianImageFilter<Volume, Volume>>(job, asItIs);
  if (is("laplacian"))
    return single<itk::LaplacianRecursiveGaussianImageFilter<Volume, Volume>>(job, withSigma);
  if (is("canny")) {
    return single<itk::CannyEdgeDetectionImageFilter<Volume, Volume>>(job, [&](auto& filter) {
      filter.SetVariance(job.value * job.value);
      filter.SetLowerThreshold(4);
      filter.SetUpperThreshold(10);
    });
  }
  if (is("distance"))
    return single<itk::SignedMaurerDistanceMapImageFilter<Bytes, Volume>>(job, asItIs, 1, 0);
  if (is("components"))
    return single<itk::ConnectedComponentImageFilter<Bytes, itk::Image<std::uint32_t, 3>>>(job, asItIs);
  return is("vesselness") ? itkVesselness(job) : Work();
}

}  // namespace peers
