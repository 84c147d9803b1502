#include "core/selftest/selftest.h"

#include "core/levelset/settings.h"
#include "tests/cli/checks.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

TEST_CASE("selftest passes on a sound device, and gives its name, driver and speed") {
  const auto report = reportOf({"selftest"}, {"platform", "build_seconds", "total_seconds"});
  CHECK(report.at("passed") == true);
  CHECK(report.at("device") == device().info().name);
  CHECK(report.at("driver") == device().info().driver);
  REQUIRE(report.at("checks").size() == 3);
  for (const auto& check : report.at("checks")) {
    CHECK(check.at("dice") > 0.99);
    CHECK(check.at("million_voxels_per_second") > 0);
  }
}

TEST_CASE("selftest fails, and says why, on a driver that cannot build the kernels") {
  const ScratchFolder cache;
  const Outcome outcome = runProgram(
      {"env", "XDG_CACHE_HOME=" + cache.path().string(), "POCL_EXTRA_BUILD_FLAGS=-Dget_global_id=}",
       builtProgram("isofront-cli"), "selftest", "--device", "Portable Computing Language", "--json"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, mentions("Do not trust"));
  const auto report = nlohmann::json::parse(outcome.out);
  CHECK(report.at("passed") == false);
  CHECK_THAT(report.at("checks").at(0).at("fault").get<std::string>(), mentions("could not build"));
}

TEST_CASE("A check fails where the result is not the known answer") {
  Phantom phantom = ringPhantom();
  const Parameters region = Parameters().set(setting::kModel, "region");
  REQUIRE(checkPhantom(device(), phantom, region).passed());
  const auto truth = phantom.depth;
  SECTION("by one voxel in the wrong place, which Dice does not show") {
    phantom.depth = [&](const Index& at) { return at == phantom.seed ? 30 : truth(at); };
  }
  SECTION("by a surface that is off everywhere") {
    phantom.depth = [&](const Index& at) { return truth(at) + 2; };
  }
  CHECK_THAT(checkPhantom(device(), phantom, region).fault, mentions("not the known answer"));
}

}  // namespace isofront::test
