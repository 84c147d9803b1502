// Times every command, and every action of the window, on inputs of three sizes and with empty kernel caches.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <map>

#include "core/base/error.h"
#include "tests/bench/sweep/commands.h"
#include "tests/bench/sweep/cost.h"
#include "tests/support/data.h"
#include "tests/support/program.h"

namespace isofront::bench {
namespace {

namespace fs = std::filesystem;

const std::string kFirstRun = "first";

struct Request {
  std::vector<std::string> columns{"small", "usual", "large", kFirstRun};
  std::vector<std::string> parts{"commands", "window"};
  std::vector<std::string> words;
  fs::path folder;
  bool cpu = false;
};

/// Rows in the order of their first cost.
class CostTable {
 public:
  void add(const std::string& name, const std::string& column, const Cost& cost) {
    if (!costs_.contains(name)) names_.push_back(name);
    costs_[name][column] = cost;
    fmt::print(stderr, "{:<6} {:<44} {:7.3f} s {:7.3f} s of CPU {:6.0f} MB {:5.0f} ms held\n", column, name,
               cost.seconds, cost.cpuSeconds, cost.peakBytes / 1e6, 1000 * cost.heldSeconds);
  }

  void print(const std::string& heading, const Request& request) const {
    fmt::print("\n| {} | {} | Peak MB |\n|---|", heading, fmt::join(request.columns, " | "));
    for (std::size_t column = 0; column <= request.columns.size(); ++column) fmt::print("--:|");
    for (const std::string& name : names_) {
      fmt::print("\n| {} |", name);
      std::vector<std::string> peaks;
      for (const std::string& column : request.columns) {
        const Cost& cost = costs_.at(name).at(column);
        const double seconds = request.cpu ? cost.cpuSeconds : cost.seconds;
        fmt::print(" {:.{}f} |", seconds, seconds < 1 ? 2 : 1);
        if (column != kFirstRun) peaks.push_back(fmt::format("{:.0f}", cost.peakBytes / 1e6));
      }
      fmt::print(" {} |", fmt::join(peaks, " / "));
    }
    fmt::print("\n");
  }

 private:
  std::vector<std::string> names_;
  std::map<std::string, std::map<std::string, Cost>> costs_;
};

/// Both Isofront and PoCL keep their built kernels there.
void useCache(const fs::path& folder) {
  setenv("XDG_CACHE_HOME", folder.c_str(), /*overwrite=*/1);
}

/// Runs `work` with empty caches, and then adds what it built to the sweep's own.
template <class Work>
auto withEmptyCaches(const Request& request, Work work) {
  const test::ScratchFolder empty;
  useCache(empty.path());
  auto result = work();
  useCache(request.folder / "cache");
  fs::copy(empty.path(), request.folder / "cache",
           fs::copy_options::recursive | fs::copy_options::skip_existing);
  return result;
}

const Scale& enterInputs(const Request& request, const std::string& column) {
  const auto* named = std::ranges::find(kScales, column, &Scale::name);
  const Scale& scale = named == kScales.end() ? kScales.front() : *named;
  fs::create_directories(request.folder / scale.name);
  fs::current_path(request.folder / scale.name);
  if (!fs::exists("white.nii.gz")) writeInputs(scale);
  forgetPeakMemory();
  return scale;
}

void emptyOutputs() {
  fs::remove_all("out");
  fs::create_directory("out");
}

Cost runOnce(const SweptCommand& command) {
  emptyOutputs();
  const double before = cpuSeconds(RUSAGE_CHILDREN);
  const test::Outcome outcome = test::runCli(CLI::detail::split(command.arguments, ' '));
  if (outcome.status != 0) throw Error(fmt::format("{} failed: {}", command.arguments, outcome.err));
  return {outcome.seconds, cpuSeconds(RUSAGE_CHILDREN) - before, static_cast<double>(outcome.peakBytes)};
}

/// The median of three runs if they are short. A run that built kernels does not count.
Cost runWarm(const SweptCommand& command) {
  const std::ptrdiff_t programs = cachedPrograms();
  std::vector<Cost> costs{runOnce(command)};
  if (cachedPrograms() != programs) costs = {runOnce(command)};
  while (costs.front().seconds < 0.2 && costs.size() < 3) costs.push_back(runOnce(command));
  std::ranges::sort(costs, {}, &Cost::seconds);
  return costs[costs.size() / 2];
}

void sweepCommands(const Request& request, const std::string& column, CostTable& table) {
  for (const SweptCommand& command : sweptCommands(enterInputs(request, column))) {
    if (!isPicked(command.name, request.words)) continue;
    table.add(
        command.name, column,
        column == kFirstRun ? withEmptyCaches(request, [&] { return runOnce(command); }) : runWarm(command));
  }
}

void sweepWindow(const Request& request, const std::string& column, CostTable& table) {
  enterInputs(request, column);
  emptyOutputs();
  std::vector<std::string> arguments{test::builtProgram("bench_window"),
                                     column == kFirstRun ? "first-actions" : "actions"};
  arguments.append_range(request.words);
  const auto run = [&] { return test::runProgram(arguments); };
  const test::Outcome outcome = column == kFirstRun ? withEmptyCaches(request, run) : run();
  if (outcome.status != 0) throw Error("The window failed:\n" + outcome.out + outcome.err);
  std::istringstream lines(outcome.out);
  Cost cost;
  for (std::string name; lines >> cost.seconds >> cost.cpuSeconds >> cost.peakBytes >> cost.heldSeconds &&
                         std::getline(lines >> std::ws, name);) {
    table.add(name, column, cost);
  }
}

int runSweep(int count, char** arguments) {
  const test::ScratchFolder scratch;
  Request request{.folder = scratch.path()};
  CLI::App program("Times every command and every action of the window. Progress goes to standard error.");
  program.add_option("WORD", request.words, "Only the rows whose name holds one of these.");
  program.add_option("--columns", request.columns)
      ->delimiter(',')
      ->check(CLI::IsMember(std::vector(request.columns)));
  program.add_option("--only", request.parts)->expected(1)->check(CLI::IsMember(std::vector(request.parts)));
  program.add_option("--keep", request.folder,
                     "Keep the inputs and kernels in this folder, for the next run.");
  program.add_flag("--cpu", request.cpu, "Print CPU seconds, which a busy machine changes less.");
  CLI11_PARSE(program, count, arguments);
  request.folder = fs::absolute(request.folder);
  fs::create_directories(request.folder / "cache");
  useCache(request.folder / "cache");
  unsetenv("POCL_CACHE_DIR");

  std::vector<std::string> order = request.columns;  // First runs leave kernels for the others.
  std::ranges::stable_partition(order, [](const std::string& column) { return column == kFirstRun; });
  for (const std::string& part : request.parts) {
    CostTable table;
    for (const std::string& column : order)
      (part == "window" ? sweepWindow : sweepCommands)(request, column, table);
    table.print(part == "window" ? "Action" : "Command", request);
  }
  return 0;
}

}  // namespace
}  // namespace isofront::bench

int main(int count, char** arguments) try {
  return isofront::bench::runSweep(count, arguments);
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
