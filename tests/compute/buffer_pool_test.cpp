#include "core/compute/device_image.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

TEST_CASE("A freed buffer is used again, and one that is still held is not") {
  Device own(deviceOptions());
  const std::vector<int> first(1000, 1), second(1000, 2);
  const Buffer held = own.upload(first);
  CHECK(own.upload(second).read<int>(1000) == second);
  CHECK(own.allocatedBytes() == 4000);
  CHECK(own.allocate(4000).read<int>(1000) == second);
  CHECK(held.read<int>(1000) == first);
}

TEST_CASE("A downloaded image keeps its values, whatever the device does next", "[small]") {
  Device own(deviceOptions());
  const auto filledWith = [&](float value) {
    DeviceImage image = allocateImage(own, {.size = {50, 20, 1}}, PixelType::Float32);
    image.buffer.fill(value);
    return image;
  };
  const Image handedOver = download(filledWith(1));
  CHECK(own.allocatedBytes() == 0);
  const DeviceImage held = filledWith(2);
  const Image copied = download(held);
  held.buffer.fill(3.0F);
  own.finish();
  CHECK(handedOver.at({49, 19, 0}) == 1);
  CHECK(copied.at({49, 19, 0}) == 2);
}

TEST_CASE("Spare buffers do not count against the memory limit") {
  DeviceOptions options = deviceOptions();
  options.memoryBytes = 1 << 20;
  Device own(options);
  for (std::size_t bytes = 1000; bytes < 200'000; bytes *= 2) CHECK(own.allocate(bytes).bytes() == bytes);
  CHECK(own.allocate(1 << 20).bytes() == 1 << 20);
}

}  // namespace isofront::test
