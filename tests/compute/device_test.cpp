#include <fstream>

#include "core/base/error.h"
#include "tests/support/catch.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

/// scanBlocks(values, count, totals), in which one item scans four values.
Kernel smallScan(Device& on) {
  return on.kernel({{"compute/scan.cl"}, {{"GROUP", "1"}, {"RUN", "4"}}}, "scanBlocks");
}

bool scansRightly(Device& on) {
  const Buffer values = on.upload(std::vector<std::uint32_t>{3, 1, 4, 1});
  smallScan(on)(Launch{}, values, std::int64_t{4}, on.allocate(4));
  return values.read<std::uint32_t>(4) == std::vector<std::uint32_t>{0, 3, 4, 8};
}

TEST_CASE("A device is chosen by index, kind or name, and a miss says what to do") {
  const std::vector<DeviceInfo> devices{{.index = 0, .name = "Card 4090", .platform = "Maker", .gpu = true},
                                        {.index = 1, .name = "Processor", .platform = "Portable"}};
  for (const char* request : {"", "0", "gpu", " GPU ", "card", "4090"})
    CHECK(chooseDevice(devices, request).index == 0);
  for (const char* request : {"1", "cpu", "PORTABLE"}) CHECK(chooseDevice(devices, request).index == 1);
  CHECK_THROWS_AS(chooseDevice({devices[1]}, "gpu"), UsageError);
  CHECK_THROWS_WITH(chooseDevice(devices, "4"), mentions("0 (Card 4090), 1 (Processor)"));
  CHECK_THROWS_AS(chooseDevice({}, ""), DeviceError);
  CHECK_THROWS_WITH(chooseDevice({}, "cpu"), mentions("pocl-opencl-icd"));
}

TEST_CASE("Too little memory is an error with the remedy, after which the device works on") {
  DeviceOptions options = deviceOptions();
  options.memoryBytes = 3 << 20;
  options.largestBufferBytes = 2 << 20;
  Device own(options);
  CHECK_THROWS_WITH(own.allocate(5 << 19), mentions("2.5 MiB are needed") && mentions("allows 2.0 MiB"));
  Buffer held = own.allocate(2 << 20);
  CHECK_THROWS_AS(own.allocate(2 << 20), DeviceError);
  CHECK_THROWS_WITH(own.allocate(2 << 20), mentions("only 1.0 MiB") && mentions("Crop the image"));
  CHECK(own.allocatedBytes() == 2 << 20);
  held = {};
  CHECK(own.allocate(2 << 20).bytes() == 2 << 20);
  CHECK_THROWS_AS(device().allocate(std::size_t{1} << 50), DeviceError);
}

TEST_CASE("A cached program is used again, a damaged one is rebuilt, and no cache is no obstacle", "[long]") {
  namespace fs = std::filesystem;
  const ScratchFolder folder;
  DeviceOptions options = deviceOptions();
  options.cacheFolder = folder.path();
  const auto works = [&] {
    Device own(options);
    return scansRightly(own);
  };
  REQUIRE(works());
  const fs::path file = fs::directory_iterator(folder / "programs")->path();
  const auto isRewritten = [&] {
    const auto past = fs::last_write_time(file) - std::chrono::hours(1);
    fs::last_write_time(file, past);
    CHECK(works());
    return fs::last_write_time(file) != past;
  };
  CHECK_FALSE(isRewritten());
  std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(40) << "damage";
  CHECK(isRewritten());
  for (const std::uintmax_t length : {fs::file_size(file) / 2, std::uintmax_t{0}}) {
    fs::resize_file(file, length);
    CHECK(isRewritten());
  }
  CHECK_FALSE(isRewritten());
  options.cacheFolder = file;
  CHECK(works());
}

TEST_CASE("The launcher names the kernel and the fault in a wrong call") {
  const Kernel scan = smallScan(device());
  const Buffer values = device().upload(std::vector<std::uint32_t>{3, 1, 4, 1}),
               totals = device().allocate(4);
  const std::int64_t count = 4;
  CHECK_THROWS_WITH(scan(Launch{}, values, count), mentions("scanBlocks takes 3 arguments, not 2"));
  CHECK_THROWS_WITH(scan(Launch{}, values, 4, totals), mentions("argument 1 of kernel scanBlocks"));
  CHECK_THROWS_WITH(scan(Launch::linear(1, scan.largestGroup() + 1), values, count, totals),
                    mentions("scanBlocks needs work-groups"));
  scan(Launch::linear(0, 1), values, count, totals);
  CHECK(values.read<std::uint32_t>(4) == std::vector<std::uint32_t>{3, 1, 4, 1});
  CHECK_THROWS_AS(values.read<std::uint32_t>(5), DeviceError);
  CHECK(scansRightly(device()));
}

TEST_CASE("A program that does not build, or lacks the kernel, is an error that says so", "[long]") {
  CHECK_THROWS_WITH(device().kernel({{"compute/scan.cl"}, {{"GROUP", "1"}}}, "scanBlocks"),
                    mentions("could not build") && mentions("RUN"));
  CHECK_THROWS_WITH(device().kernel({{"compute/scan.cl"}, {{"GROUP", "1"}, {"RUN", "4"}}}, "absent"),
                    mentions("kernel absent"));
}

}  // namespace
}  // namespace isofront::test
