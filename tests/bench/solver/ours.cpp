#include "tests/bench/solver/ours.h"

#include <fmt/format.h>

#include <cmath>

#include "core/base/stopwatch.h"
#include "core/levelset/warm_up.h"
#include "tests/support/data.h"
#include "tests/support/program.h"

namespace isofront::bench {

OurRun::OurRun(Device& device, const Case& chosen) : device_(device), case_(chosen), image_(chosen.image()) {
  warmUpSolver(device_, {image_}, case_.setup(), case_.parameters);
}

Trial OurRun::trial() {
  return [this] {
    solver_.reset();  // Two at once would double the peak of memory.
    solver_ = std::make_unique<Solver>(device_, image_);
    device_.finish();
    const Stopwatch clock;
    solver_->start(case_.setup(), case_.parameters);
    solver_->run();
    return clock.seconds();
  };
}

double OurRun::firstStep() {
  Solver solver(device_, image_);
  solver.start(case_.setup(), case_.parameters);
  return solver.advance(1).timeStep;
}

double OurRun::diceAgainstCpu() {
  if (!device_.info().gpu || std::ranges::all_of(listDevices(), &DeviceInfo::gpu)) return NAN;
  Device cpu({.request = "cpu"});
  Solver solver(cpu, image_);
  solver.start(case_.setup(), case_.parameters);
  solver.run();
  return dice(mask(), solver.mask());
}

double OurRun::commandSeconds() const {
  if (case_.file.empty() || !std::filesystem::exists(test::builtProgram("isofront-cli"))) return NAN;
  const test::ScratchFolder folder;
  std::vector<std::string> arguments{"segment", case_.file, "--output=" + (folder / "mask.nii.gz").string(),
                                     fmt::format("--device={}", device_.info().index),
                                     fmt::format("--seed={}:{}", fmt::join(case_.seed.centre.values, ","),
                                                 radiusOf(case_.seed, image_.geometry()))};
  for (const auto& entry : case_.parameters.values()) {
    std::visit([&](const auto& value) { arguments.push_back(fmt::format("--{}={}", entry.first, value)); },
               entry.second);
  }
  const Trial command = [&] {
    const test::Outcome outcome = test::runCli(arguments);
    if (outcome.status != 0) throw Error("isofront-cli failed: " + outcome.err);
    return outcome.seconds;
  };
  return medianSeconds({command}).front();
}

}  // namespace isofront::bench
