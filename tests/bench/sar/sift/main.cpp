// bench_sar_sift FILE WIDTH HEIGHT aligns the two images of float amplitudes in FILE with OpenCV. It prints
// the best of up to three times in seconds and then, if there is a fit, its shift and its turn as complex
// numbers.

#include <fmt/format.h>

#include <array>
#include <fstream>
#include <opencv2/calib3d.hpp>
#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>

#include "core/base/stopwatch.h"

namespace {

/// Without a limit, speckle gives a large image so many features that matching them takes minutes.
constexpr int kMostFeatures = 4000;

cv::Mat fitPair(const std::array<cv::Mat, 2>& images) {
  const auto sift = cv::SIFT::create(kMostFeatures);
  std::array<std::vector<cv::KeyPoint>, 2> features;
  std::array<cv::Mat, 2> descriptors;
  for (const int n : {0, 1}) {
    cv::Mat texture;
    cv::GaussianBlur(images[n], texture, {}, 0.9);
    cv::log(texture + 0.1 * cv::mean(texture)[0], texture);
    cv::normalize(texture, texture, 0, 255, cv::NORM_MINMAX, CV_8U);
    sift->detectAndCompute(texture, cv::noArray(), features[n], descriptors[n]);
    if (features[n].size() < 2) return {};
  }
  std::vector<std::vector<cv::DMatch>> matches;
  cv::BFMatcher().knnMatch(descriptors[0], descriptors[1], matches, 2);
  std::array<std::vector<cv::Point2f>, 2> points;
  for (const auto& nearest : matches) {
    if (nearest[0].distance > 0.8 * nearest[1].distance) continue;
    points[0].push_back(features[0][nearest[0].queryIdx].pt);
    points[1].push_back(features[1][nearest[0].trainIdx].pt);
  }
  return points[0].size() < 3 ? cv::Mat() : cv::estimateAffinePartial2D(points[0], points[1]);
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 4) return 2;
  std::ifstream file(arguments[1], std::ios::binary);
  std::array<cv::Mat, 2> images;
  for (cv::Mat& image : images) {
    image.create(std::stoi(arguments[3]), std::stoi(arguments[2]), CV_32F);
    if (!file.read(image.ptr<char>(), static_cast<std::streamsize>(image.total() * sizeof(float)))) return 1;
  }
  cv::Mat fit;
  double best = INFINITY;
  const isofront::Stopwatch all;
  for (int round = 0; round < 3 && all.seconds() < 2; ++round) {
    const isofront::Stopwatch clock;
    fit = fitPair(images);
    best = std::min(best, clock.seconds());
  }
  fmt::print("{}\n", best);
  if (!fit.empty())
    fmt::print("{} {} {} {}\n", fit.at<double>(0, 2), fit.at<double>(1, 2), fit.at<double>(0, 0),
               fit.at<double>(1, 0));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
