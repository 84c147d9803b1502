#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace peers {

struct Job {
  std::string kind;  ///< Such as "median".
  double value = 0;  ///< Its sigma or width.
  std::array<int, 3> size{};
  std::vector<float> voxels;
  std::vector<std::uint8_t> bytes;  ///< The same, or for work on masks the mask.
};

/// Without a name, the library has no such filter.
struct Work {
  std::string name;
  std::function<void()> run;
  std::function<std::vector<float>()> result;
};

/// Slice by slice.
Work withOpenCv(Job& job);
Work withItk(Job& job);

}  // namespace peers
