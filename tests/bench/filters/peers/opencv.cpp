// Each filter as a user of OpenCV would write it. Outputs and temporaries are kept between runs.

#include <map>
#include <memory>
#include <opencv2/imgproc.hpp>

#include "tests/bench/filters/peers/peer.h"

namespace peers {
namespace {

constexpr int kRepeat = cv::BORDER_REPLICATE;

struct Slice {
  cv::Mat image, bytes, result, a, b, c;
  double value = 0;
};

void blur(const cv::Mat& image, cv::Mat& result, double sigma) {
  const int width = 2 * static_cast<int>(std::lround(4 * sigma)) + 1;
  cv::GaussianBlur(image, result, {width, width}, sigma, sigma, kRepeat);
}

const cv::Mat& source(Slice& s) {
  if (s.value > 0) blur(s.image, s.c, s.value);
  return s.value > 0 ? s.c : s.image;
}

void magnitude(Slice& s, int width, double scale) {
  const cv::Mat& image = source(s);
  cv::Sobel(image, s.a, CV_32F, 1, 0, width, scale, 0, kRepeat);
  cv::Sobel(image, s.b, CV_32F, 0, 1, width, scale, 0, kRepeat);
  cv::magnitude(s.a, s.b, s.result);
}

void roberts(Slice& s) {
  const cv::Mat& image = source(s);
  cv::filter2D(image, s.a, CV_32F, cv::Matx22f(-1, 0, 0, 1), {0, 0}, 0, kRepeat);
  cv::filter2D(image, s.b, CV_32F, cv::Matx22f(0, 1, -1, 0), {0, 0}, 0, kRepeat);
  cv::magnitude(s.a, s.b, s.result);
}

void kirsch(Slice& s) {
  constexpr std::array kRing = {0, 1, 2, 5, 8, 7, 6, 3};
  for (int turn = 0; turn < 8; ++turn) {
    cv::Matx33f mask;
    for (int i = 0; i < 8; ++i) mask.val[kRing[(turn + i) % 8]] = i < 3 ? 5 : -3;
    cv::filter2D(s.image, turn == 0 ? s.result : s.a, CV_32F, mask, {-1, -1}, 0, kRepeat);
    if (turn > 0) cv::max(s.result, s.a, s.result);
  }
}

void dct(Slice& s) {
  cv::copyMakeBorder(s.image, s.c, 7, 7, 7, 7, kRepeat);
  s.a = cv::Mat::zeros(s.c.size(), CV_32F);
  s.b = cv::Mat::zeros(s.c.size(), CV_32F);
  cv::Matx<float, 8, 8> patch;
  for (int y = 0; y + 8 <= s.c.rows; ++y) {
    for (int x = 0; x + 8 <= s.c.cols; ++x) {
      cv::dct(s.c({x, y, 8, 8}), patch);
      float kept = 64;
      for (int i = 1; i < 64; ++i) {
        if (std::abs(patch.val[i]) < 3 * s.value) patch.val[i] = 0, --kept;
      }
      cv::idct(patch, patch);
      for (int i = 0; i < 64; ++i) {
        s.a.at<float>(y + i / 8, x + i % 8) += patch.val[i] / kept;
        s.b.at<float>(y + i / 8, x + i % 8) += 1 / kept;
      }
    }
  }
  const cv::Rect inside({7, 7}, s.image.size());
  cv::divide(s.a(inside), s.b(inside), s.result);
}

/// At one scale, with a contrast of 10.
void vesselness(Slice& s) {
  const cv::Mat& image = source(s);
  const double scale = s.value * s.value / 10;
  cv::Sobel(image, s.a, CV_32F, 2, 0, 1, scale, 0, kRepeat);
  cv::Sobel(image, s.b, CV_32F, 0, 2, 1, scale, 0, kRepeat);
  cv::Sobel(image, s.result, CV_32F, 1, 1, 3, scale / 4, 0, kRepeat);
  s.result.forEach<float>([&](float& xy, const int* at) {
    const float mean = (s.a.at<float>(at) + s.b.at<float>(at)) / 2, skew = s.a.at<float>(at) - mean;
    const float gap = std::sqrt(skew * skew + xy * xy), blob = (mean + gap) / (mean - gap);
    xy = mean < 0 ? std::exp(-2 * blob * blob) * (1 - std::exp(-mean * mean - gap * gap)) : 0;
  });
}

void canny(Slice& s) {
  if (s.value > 0) blur(s.bytes, s.a, s.value);
  cv::Canny(s.value > 0 ? s.a : s.bytes, s.result, 8 * 4, 8 * 10, 3, true);
}

void distance(Slice& s) {
  if (s.a.empty()) s.a = s.bytes == 0;
  cv::distanceTransform(s.a, s.result, cv::DIST_L2, cv::DIST_MASK_PRECISE);
}

}  // namespace

Work withOpenCv(Job& job) {
  static const std::map<std::string, std::function<void(Slice&)>> kFilters = {
      {"gaussian", [](Slice& s) { blur(s.image, s.result, s.value); }},
      {"median", [](Slice& s) { cv::medianBlur(s.image, s.result, static_cast<int>(s.value)); }},
      {"gradient", [](Slice& s) { magnitude(s, 1, 0.5); }},
      {"sobel", [](Slice& s) { magnitude(s, 3, 0.125); }},
      {"laplacian", [](Slice& s) { cv::Laplacian(source(s), s.result, CV_32F, 1, 1, 0, kRepeat); }},
      {"components", [](Slice& s) { cv::connectedComponents(s.bytes, s.result, 4); }},
      {"roberts", roberts},
      {"kirsch", kirsch},
      {"dct", dct},
      {"vesselness", vesselness},
      {"canny", canny},
      {"distance", distance}};
  const auto found = kFilters.find(job.kind);
  // The plain DCT takes most of a minute on the large inputs.
  if (found == kFilters.end() || (job.kind == "dct" && job.voxels.size() > 1 << 21)) return {};
  const auto slices = std::make_shared<std::vector<Slice>>();
  for (std::size_t first = 0; first < job.voxels.size(); first += job.size[0] * job.size[1]) {
    slices->push_back({.image = cv::Mat(job.size[1], job.size[0], CV_32F, &job.voxels[first]),
                       .bytes = cv::Mat(job.size[1], job.size[0], CV_8U, &job.bytes[first]),
                       .value = job.value});
  }
  return {"OpenCV",
          [slices, filter = found->second] { std::for_each(slices->begin(), slices->end(), filter); },
          [slices] {
            std::vector<float> voxels;
            for (const Slice& slice : *slices) {
              const cv::Mat_<float> converted = slice.result;
              voxels.insert(voxels.end(), converted[0], converted[0] + converted.total());
            }
            return voxels;
          }};
}

}  // namespace peers
