#include "core/compute/scan.h"

#include <numeric>

#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

void checkScanAndCompaction(std::size_t count) {
  CAPTURE(count);
  std::mt19937 random(count);
  std::vector<std::uint32_t> values(count), sums(count), positions;
  std::vector<std::uint8_t> flags(count);
  for (std::size_t i = 0; i < count; ++i) {
    values[i] = random();
    flags[i] = random() % 3 == 0 ? 1 << random() % 8 : 0;
    if (flags[i] != 0) positions.push_back(i);
  }
  std::exclusive_scan(values.begin(), values.end(), sums.begin(), 0U);
  const Buffer buffer = device().upload(values);
  const Buffer total = exclusiveScan(device(), buffer, std::ssize(values));
  CHECK(total.read<std::uint32_t>(1)[0] == std::accumulate(values.begin(), values.end(), 0U));
  CHECK((buffer.read<std::uint32_t>(count) == sums));
  const Compacted listed = compact(device(), device().upload(flags), std::ssize(flags));
  CHECK((listed.indices.read<std::uint32_t>(listed.count) == positions));
}

}  // namespace

TEST_CASE("Scan and compaction of short lists", "[small]") {
  for (const std::size_t count : {0, 1, 33, 1025}) checkScanAndCompaction(count);
}

TEST_CASE("Scan and compaction across several levels of blocks") {
  for (const std::size_t count : {16384, 16385, 1'100'003}) checkScanAndCompaction(count);
}

}  // namespace isofront::test
