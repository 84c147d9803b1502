// Times OpenCV's Guil detector. The arguments are two square float32 images with their widths, the scene and
// then the template. It prints the seconds and the best pose: x, y, degrees and scale.
//
// The default vote thresholds find nothing in these scenes, and low ones take minutes. So they are lowered
// step by step, and only the first run that gives a match is timed.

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
  if (count != 5) return 2;
  const cv::Mat scene = readSquare(arguments[1], arguments[2]),
                example = readSquare(arguments[3], arguments[4]);
  const auto guil = cv::createGeneralizedHoughGuil();
  guil->setAngleStep(2);
  guil->setDp(2);
  guil->setMinDist(10);
  for (int votes = 15000; votes > 20; votes = votes * 7 / 10) {
    guil->setAngleThresh(votes);
    guil->setScaleThresh(votes / 15);
    guil->setPosThresh(votes / 150 + 1);
    const auto start = std::chrono::steady_clock::now();
    cv::Mat smoothScene, smoothExample;
    cv::GaussianBlur(scene, smoothScene, {}, 1.3);
    cv::GaussianBlur(example, smoothExample, {}, 1.3);
    guil->setTemplate(smoothExample);
    std::vector<cv::Vec4f> poses;
    std::vector<cv::Vec3i> counts;
    guil->detect(smoothScene, poses, counts);
    if (poses.empty()) continue;
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    const auto fewer = [](const cv::Vec3i& a, const cv::Vec3i& b) { return a[0] < b[0]; };
    const cv::Vec4f best = poses[std::max_element(counts.begin(), counts.end(), fewer) - counts.begin()];
    std::printf("%g %g %g %g %g\n", seconds.count(), best[0], best[1], best[3], best[2]);
    return 0;
  }
  return 1;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
