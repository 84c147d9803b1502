// Times OpenCV's Guil detector. The arguments are the scene and then the template, each as a square float32
// file and its width, and the true x, y, degrees, scale and period of symmetry.
//
// The default vote thresholds find nothing in these scenes, and low ones take minutes. So they are lowered
// step by step until the true pose is among the matches, at any rank and within 4 pixels, 4° and 10%, or a
// run takes over two seconds. It prints the seconds of that one run, whether it succeeded, and the number of
// its matches.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <opencv2/imgproc.hpp>

namespace {

cv::Mat readSquare(const char* path, const char* width) {
  cv::Mat values(std::stoi(width), std::stoi(width), CV_32F), bytes;
  std::ifstream(path, std::ios::binary).read(values.ptr<char>(), values.dataend - values.datastart);
  values.convertTo(bytes, CV_8U);
  return bytes;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 10) return 2;
  const cv::Mat scene = readSquare(arguments[1], arguments[2]),
                example = readSquare(arguments[3], arguments[4]);
  const auto isTrue = [&](const cv::Vec4f& pose) {
    const auto truth = [&](int place) { return std::stod(arguments[5 + place]); };
    return std::hypot(pose[0] - truth(0), pose[1] - truth(1)) <= 4 &&
           std::abs(std::remainder(pose[3] - truth(2), truth(4))) <= 4 &&
           std::abs(pose[2] / truth(3) - 1) <= 0.1;
  };
  const auto guil = cv::createGeneralizedHoughGuil();
  guil->setAngleStep(2);
  guil->setDp(2);
  guil->setAngleEpsilon(4);  // At the default of 1°, no threshold finds these figures.
  guil->setLevels(180);
  guil->setMaxBufferSize(100000);
  guil->setMinDist(10);
  for (int votes = 15000;; votes = votes * 7 / 10) {
    guil->setAngleThresh(votes);
    guil->setScaleThresh(votes / 40 + 1);
    guil->setPosThresh(votes / 200 + 1);
    const auto start = std::chrono::steady_clock::now();
    cv::Mat smoothScene, smoothExample;
    cv::GaussianBlur(scene, smoothScene, {}, 1.3);
    cv::GaussianBlur(example, smoothExample, {}, 1.3);
    guil->setTemplate(smoothExample);
    std::vector<cv::Vec4f> poses;
    guil->detect(smoothScene, poses);
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    const bool found = std::ranges::any_of(poses, isTrue);
    if (!found && seconds.count() < 2 && votes > 10) continue;
    std::printf("%g %d %zu\n", seconds.count(), found, poses.size());
    return 0;
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
