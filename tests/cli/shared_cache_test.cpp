#include <future>
#include <map>

#include "core/io/medical/read.h"
#include "core/io/medical/write.h"
#include "tests/cli/checks.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

TEST_CASE("Processes that start together on an empty cache all succeed, and leave one that is used") {
  const ScratchFolder folder;
  writeImage(folder / "in.nii", makeImage(awkwardGeometry(), PixelType::Int16,
                                          [](const Index& at) { return (at[0] * at[1] + at[2]) % 17; }));
  const auto cli = [&](std::vector<std::string> line) {
    line.insert(line.begin(),
                {"env", "XDG_CACHE_HOME=" + (folder / "cache").string(), builtProgram("isofront-cli")});
    return runProgram(line);
  };
  const auto output = [&](int number) { return folder / (std::to_string(number) + ".nii"); };
  const auto blur = [&](int number) {
    return cli({"filter", folder / "in.nii", "gaussian", "-o", output(number)});
  };
  const auto cached = [&] {
    std::map<std::filesystem::path, std::filesystem::file_time_type> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "cache/isofront"))
      files[entry.path()] = entry.last_write_time();
    return files;
  };

  constexpr int kProcesses = 4;
  std::vector<std::future<Outcome>> running;
  for (int number = 0; number < kProcesses; ++number) {
    running.push_back(std::async(std::launch::async, blur, number));
    running.push_back(std::async(std::launch::async, [&] { return cli({"tune", "--reset"}); }));
  }
  for (auto& process : running) {
    const Outcome outcome = process.get();
    CAPTURE(outcome.err);
    REQUIRE(outcome.status == 0);
  }
  const auto filled = cached();
  REQUIRE(blur(kProcesses).status == 0);
  CHECK(cached() == filled);  // A damaged program would have been built and written again.
  CHECK(filled.size() > 2);
  for (const auto& file : filled) CHECK((!file.first.has_extension() || file.first.extension() == ".txt"));
  const Image alone = readImage(output(kProcesses)).image;
  for (int number = 0; number < kProcesses; ++number) {
    const Image shared = readImage(output(number)).image;
    CHECK(std::ranges::equal(shared.bytes(), alone.bytes()));
  }
}

}  // namespace isofront::test
