#define CATCH_CONFIG_RUNNER
#include <cstdio>

#include "tests/support/catch.h"
#include "tests/support/data.h"

int main(int count, char** arguments) try {
  constexpr int kSkipped = 77;
  if (count > 1 && std::string(arguments[1]) == "[data]" &&
      !std::filesystem::exists(isofront::test::dataFolder())) {
    std::printf("Skipped: there is no test data in %s.\n", isofront::test::dataFolder().c_str());
    return kSkipped;
  }
  return Catch::Session().run(count, arguments) == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
