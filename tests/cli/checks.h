#pragma once

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/program.h"

namespace isofront::test {

/// The --json report of a command that must succeed. It has the keys, and a list of warnings.
inline nlohmann::json reportOf(std::vector<std::string> arguments,
                               const std::vector<std::string>& keys = {}) {
  arguments.emplace_back("--json");
  const Outcome outcome = runCli(arguments);
  CAPTURE(arguments, outcome.err);
  REQUIRE(outcome.status == 0);
  auto report = nlohmann::json::parse(outcome.out);
  CHECK(report.at("warnings").is_array());
  for (const std::string& key : keys) {
    CAPTURE(key);
    CHECK(report.contains(key));
  }
  return report;
}

/// The command fails with that status, prints no report, and gives one line that names the cause.
inline void checkRefused(const std::vector<std::string>& arguments, int status, const std::string& cause) {
  const Outcome outcome = runCli(arguments);
  CAPTURE(arguments, outcome.err);
  CHECK(outcome.status == status);
  CHECK(outcome.out.empty());
  CHECK(std::ranges::count(outcome.err, '\n') == 1);
  CHECK_THAT(outcome.err, mentions(cause));
}

}  // namespace isofront::test
