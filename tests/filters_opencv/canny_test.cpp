#include <opencv2/imgproc.hpp>

#include "core/filters/catalogue.h"
#include "core/io/medical/read.h"
#include "tests/support/catch.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

TEST_CASE("Canny finds OpenCV's edges on MRI slices") {
  const Image head = readImage(demoFile("ch2.nii.gz")).image;
  for (const Region& region : std::vector<Region>{{{0, 0, 90}, {181, 217, 91}},
                                                  {{40, 50, 60}, {143, 121, 61}},
                                                  {{90, 0, 80}, {91, 217, 81}},
                                                  {{0, 100, 80}, {181, 101, 81}}}) {
    // With pixels half a unit wide, a gradient of 1 is 4 in OpenCV's unscaled Sobel.
    Image slice = head.cropped(region).withGeometry({.size = region.size(), .spacing = {0.5, 0.5, 1}});
    Mask expected(slice.geometry());
    const cv::Size size(static_cast<int>(region.size()[0]), static_cast<int>(region.size()[1]));
    cv::Canny(cv::Mat(size, CV_8U, slice.bytes().data()), cv::Mat(size, CV_8U, expected.voxels().data()),
              4 * 10, 4 * 30, 3, true);
    const Image edges = download(
        applyFilter(device(), upload(device(), slice), parseFilterStep("canny:sigma=0,low=10,high=30")));
    CAPTURE(region.size());
    CHECK(expected.insideCount() > 4);
    CHECK(dice(Mask::whereNonZero(edges), expected) >= 0.98);
  }
}

TEST_CASE("Canny with a blur finds OpenCV's edges, where that is not rounded to bytes") {
  Image slice = readImage(demoFile("ch2.nii.gz")).image.cropped({{0, 0, 70}, {181, 217, 71}}).toFloat();
  cv::Mat blur, dx, dy;
  cv::GaussianBlur(cv::Mat(217, 181, CV_32F, slice.bytes().data()), blur, {13, 13}, 1.5, 1.5,
                   cv::BORDER_REPLICATE);
  cv::Sobel(blur, dx, CV_32F, 1, 0, 3, 32, 0, cv::BORDER_REPLICATE);
  cv::Sobel(blur, dy, CV_32F, 0, 1, 3, 32, 0, cv::BORDER_REPLICATE);
  Mask expected(slice.geometry());
  cv::Canny(cv::Mat_<short>(dx), cv::Mat_<short>(dy), cv::Mat(217, 181, CV_8U, expected.voxels().data()),
            256 * 2, 256 * 5, true);
  const Image edges = download(
      applyFilter(device(), upload(device(), slice), parseFilterStep("canny:sigma=1.5,low=2,high=5")));
  CHECK(expected.insideCount() > 1000);
  CHECK(dice(Mask::whereNonZero(edges), expected) >= 0.98);
}

}  // namespace isofront::test
