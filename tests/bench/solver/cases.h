#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/levelset/settings.h"
#include "core/levelset/setup.h"

namespace isofront::bench {

struct Case {
  std::string name;
  std::filesystem::path file;      ///< Empty for a phantom.
  std::function<Image()> phantom;  ///< Makes the image where there is no file.
  Seed seed;
  Parameters parameters;
  std::filesystem::path reference;  ///< A mask to score against, or empty.
  bool quickPeer = true;            ///< Whether ITK needs no more than a few seconds.

  [[nodiscard]] Image image() const;
  [[nodiscard]] Setup setup() const { return {.seeds = {seed}}; }
};

/// Those of reference/cases.json in the data folder.
std::vector<Case> thresholdCases();
std::vector<Case> edgeCases();
std::vector<Case> regionCases();
Case fineBrainCase();

/// The same case in the middle of an image of zeros that is `factor` times as large.
Case paddedCase(const Case& original, double factor);

/// A noisy int16 lattice of tubes that repeats every `period` voxels, seeded in its middle.
Case latticeCase(const std::string& name, const Size& size, double period, double time);

}  // namespace isofront::bench
