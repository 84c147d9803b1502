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

}  // namespace isofront::test
