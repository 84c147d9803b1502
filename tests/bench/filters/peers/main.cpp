// bench_filters_cpu_peers INPUT WIDTH HEIGHT DEPTH (KIND VALUE OUTPUT)...
//
// INPUT holds raw bytes. For each job this writes raw float32 to OUTPUT, and prints a line with the median
// seconds and the peer's name, or "0 -". Both libraries use all cores, as OpenCL does.

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>

#include "tests/bench/filters/peers/peer.h"

namespace {

double shortestSeconds(const std::function<void()>& run) {
  std::vector<double> times;
  double total = 0;
  while (times.size() < 200 && total < (times.size() < 5 ? 1 : 0.25)) {
    const auto start = std::chrono::steady_clock::now();
    run();
    times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    total += times.back();
  }
  return *std::ranges::min_element(times);
}

}  // namespace

int main(int count, char** arguments) try {
  const std::vector<std::string> words(arguments, arguments + count);
  peers::Job input{.size = {std::stoi(words.at(2)), std::stoi(words.at(3)), std::stoi(words.at(4))}};
  input.bytes.resize(static_cast<std::size_t>(input.size[0]) * input.size[1] * input.size[2]);
  std::ifstream(words[1], std::ios::binary)
      .read(reinterpret_cast<char*>(input.bytes.data()), std::ssize(input.bytes));
  input.voxels.assign(input.bytes.begin(), input.bytes.end());
  for (std::size_t next = 5; next + 2 < words.size(); next += 3) {
    peers::Job job = input;
    job.kind = words[next];
    job.value = std::stod(words[next + 1]);
    if (job.kind == "distance" || job.kind == "components") {
      for (std::uint8_t& voxel : job.bytes) voxel = voxel > job.value;
    }
    peers::Work work = job.size[2] == 1 ? peers::withOpenCv(job) : peers::withItk(job);
    if (work.name.empty()) work = job.size[2] == 1 ? peers::withItk(job) : peers::withOpenCv(job);
    if (work.name.empty()) {
      std::cout << "0 -\n";
      continue;
    }
    std::cout << shortestSeconds(work.run) << ' ' << work.name << '\n';
    const std::vector<float> result = work.result();
    std::ofstream(words[next + 2], std::ios::binary)
        .write(reinterpret_cast<const char*>(result.data()), std::ssize(result) * 4);
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
