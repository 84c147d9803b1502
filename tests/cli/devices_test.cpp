#include "tests/cli/checks.h"
#include "tests/support/data.h"

namespace isofront::test {

TEST_CASE("devices lists the devices, and marks the one that would be used") {
  const auto devices = reportOf({"devices", "--device", "cpu"}).at("devices");
  int chosen = 0;
  for (const auto& device : devices) {
    CHECK(device.at("memory_mib") > 0);
    if (device.at("chosen") == false) continue;
    ++chosen;
    CHECK(device.at("type") == "cpu");
  }
  CHECK(chosen == 1);
  checkRefused({"devices", "--device", "abacus"}, 2, devices.at(0).at("name"));
}

TEST_CASE("Without an OpenCL driver, a command that computes says how to get one, and files still open") {
  const ScratchFolder folder;
  const auto run = [&](std::vector<std::string> line) {
    line.insert(line.begin(), {"env", "-u", "OCL_ICD_FILENAMES", "OCL_ICD_VENDORS=" + folder.path().string(),
                               builtProgram("isofront-cli")});
    return runProgram(line);
  };
  const std::string scan = demoFile("ch2.nii.gz");
  for (const Outcome& outcome :
       {run({"devices"}), run({"segment", scan, "--seed", "60,120,101", "-o", folder / "a.nii"})}) {
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, mentions("No OpenCL driver") && mentions("apt install pocl-opencl-icd"));
  }
  CHECK(run({"info", scan}).status == 0);
}

TEST_CASE("Help succeeds, and an unknown command or flag is wrong usage") {
  const Outcome help = runCli({"--help"});
  CHECK(help.status == 0);
  CHECK_THAT(help.out, mentions("segment"));
  CHECK(runCli({}).status == 2);
  checkRefused({"segmant"}, 2, "segmant");
  checkRefused({"sgment", "x"}, 2, "no command 'sgment'. The commands are: ");
  checkRefused({"devices", "--fast"}, 2, "--fast");
}

}  // namespace isofront::test
