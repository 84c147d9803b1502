#include "core/filters/definitions.h"
#include "core/filters/gaussian.h"
#include "core/filters/median_network.h"
#include "core/filters/stencil.h"

namespace isofront {
namespace {

int medianReach(const Parameters& parameters) {
  return std::stoi(parameters.choice(filter_setting::kWidth)) / 2;
}

DeviceImage runMedian(const FilterJob& job, const DeviceImage& image, Parameters& parameters) {
  const MedianNetwork& network = medianNetwork(medianReach(parameters), !image.geometry.is2d());
  return applyStencil(job, image,
                      {.files = {"median.cl"},
                       .defines = {{"NETWORK", network.code}},
                       .family = KernelFamily::Median,
                       .reach = medianReach(parameters),
                       .rows = MedianNetwork::kRows,
                       .cost = 2.0 * network.operations / MedianNetwork::kRows});
}

}  // namespace

Filter gaussianFilter() {
  using filter_setting::kSigma;
  return {
      .name = "gaussian",
      .label = "Gaussian blur",
      .help = "Smooths evenly, edges included.",
      .parameters = {&kSigma},
      .margin =
          [](const Geometry& geometry, const Parameters& parameters) {
            return gaussianMargin(geometry, parameters.find(kSigma).value_or(geometry.finestSpacing()), 0);
          },
      .run =
          [](const FilterJob& job, const DeviceImage& image, Parameters& parameters) {
            const double sigma = settle(parameters, kSigma, [&] { return image.geometry.finestSpacing(); });
            return sigma > 0 ? blurred(job, image, sigma) : floatCopy(job.device, image);
          }};
}

Filter medianFilter() {
  return {
      .name = "median",
      .label = "Median",
      .help = "Removes specks and keeps edges sharp.",
      .parameters = {&filter_setting::kWidth},
      .margin = [](const Geometry& geometry,
                   const Parameters& parameters) { return windowMargin(geometry, medianReach(parameters)); },
      .run = runMedian};
}

}  // namespace isofront
