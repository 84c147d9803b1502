#include "tests/support/data.h"

#include <cstdlib>
#include <stdexcept>

namespace isofront::test {

std::filesystem::path dataFolder() {
  const char* chosen = std::getenv("ISOFRONT_DATA");
  return chosen ? std::filesystem::path(chosen)
                : std::filesystem::path(ISOFRONT_SOURCE_DIR).parent_path() / "shared/data";
}

std::filesystem::path demoFile(const std::filesystem::path& name) {
  return std::filesystem::exists(dataFolder() / name) ? dataFolder() / name
                                                      : "/usr/share/mricron/templates" / name;
}

ScratchFolder::ScratchFolder() {
  // The space and the accent make every test a test of awkward paths.
  std::string pattern = std::filesystem::temp_directory_path() / "isofront tést XXXXXX";
  if (!mkdtemp(pattern.data())) throw std::runtime_error("Cannot make " + pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace isofront::test
