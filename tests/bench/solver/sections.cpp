#include "tests/bench/solver/sections.h"

#include "core/io/medical/read.h"
#include "tests/bench/solver/dense.h"
#include "tests/bench/solver/ours.h"
#include "tests/bench/solver/table.h"

namespace isofront::bench {
namespace {

Table::Row ourCells(const std::string& name, const OurRun& ours, double seconds) {
  return {{"Case", name},
          {"Size", fmt::format("{}", fmt::join(ours.image().geometry().size, "×"))},
          {"Inside", std::to_string(ours.status().voxels)},
          {"Steps", std::to_string(ours.status().steps)},
          {"Isofront", duration(seconds)}};
}

void addCpuDice(Table::Row& row, const Session& session, OurRun& ours) {
  if (session.device->info().gpu) row.emplace_back("Dice, CPU device", figure(ours.diceAgainstCpu(), 5));
}

std::string peerTime(const PeerResult& peer) {
  return duration(peer.seconds) + (peer.steps > 0 ? fmt::format(", {} steps", peer.steps) : "") + peer.note;
}

std::string diceCell(const Mask& first, const Mask& second) {
  return figure(first.empty() || second.empty() ? NAN : dice(first, second), 4);
}

void compareWithItk(Session& session, const std::vector<Case>& cases, Table table) {
  for (const Case& chosen : cases) {
    if (!session.wants(chosen.name)) continue;
    OurRun ours(*session.device, chosen);
    const double seconds = medianSeconds({ours.trial()}).front();
    const bool withItk = session.peers && (session.full || chosen.quickPeer);
    const ItkResults itk = withItk ? solveWithItk(chosen, ours.image()) : ItkResults();
    const Mask target =
        chosen.reference.empty() ? itk.stock.mask : Mask::whereNonZero(readImage(chosen.reference).image);

    Table::Row row = ourCells(chosen.name, ours, seconds);
    row.emplace_back("Dice", diceCell(ours.mask(), target));
    addCpuDice(row, session, ours);
    if (!chosen.reference.empty()) row.emplace_back("Whole command", duration(ours.commandSeconds()));
    if (session.peers) {
      row.insert(row.end(),
                 {{"ITK stock", peerTime(itk.stock)},
                  {"ITK parallel", peerTime(itk.parallel)},
                  {"Against parallel", ratio(itk.parallel.seconds / seconds)},
                  {"Against faster", ratio(std::fmin(itk.stock.seconds, itk.parallel.seconds) / seconds)},
                  {"Dice of parallel", diceCell(itk.parallel.mask, target)}});
      if (!chosen.reference.empty()) row.emplace_back("Dice of stock", diceCell(itk.stock.mask, target));
    }
    table.print(row);
  }
}

void timeFineBrain(Session& session) {
  const Case chosen = fineBrainCase();
  if (!session.wants(chosen.name)) return;
  OurRun ours(*session.device, chosen);
  const double seconds =
      session.full || session.device->info().gpu ? medianSeconds({ours.trial()}).front() : ours.trial()();
  Table::Row row = ourCells(chosen.name, ours, seconds);
  addCpuDice(row, session, ours);
  if (session.full) row.emplace_back("Whole command", duration(ours.commandSeconds()));
  Table("A large scan", "White matter at 0.5 mm. A CPU runs it once unless the run is full.").print(row);
}

void timePadding(Session& session) {
  if (!session.wants("white_matter_padded")) return;
  for (const Case& original : thresholdCases()) {
    if (original.name != "white_matter") continue;
    const Case larger = paddedCase(original, 10);
    OurRun plain(*session.device, original), padded(*session.device, larger);
    const std::vector<double> seconds = medianSeconds({plain.trial(), padded.trial()});
    Table::Row row = ourCells(larger.name, padded, seconds[1]);
    row.insert(row.end(), {{"Unpadded", duration(seconds[0])}, {"Ratio", ratio(seconds[1] / seconds[0])}});
    Table("Padding", "The same front in the middle of ten times the volume.").print(row);
  }
}

void timePhantoms(Session& session) {
  Table table(
      "Memory",
      "An int16 lattice of tubes, eight along each edge, to a time of half its edge. No buffer may pass "
      "1 GiB. Memory is the peak of all device buffers, less the image.");
  for (const std::int64_t edge : {512, 1024}) {
    const auto length = static_cast<double>(edge);
    const Case chosen =
        latticeCase(fmt::format("phantom_{}", edge), {edge, edge, edge}, length / 8, length / 2);
    if (!session.wants(chosen.name, true)) continue;
    Device device({.request = std::to_string(session.device->info().index), .largestBufferBytes = 1LL << 30});
    OurRun ours(device, chosen);
    Table::Row row;
    try {
      row = ourCells(chosen.name, ours, medianSeconds({ours.trial()}).front());
    } catch (const DeviceError& error) {
      fmt::print("\n{}: {}\n", chosen.name, error.what());
      continue;
    }
    // A CPU reads the image in place, where it is not counted.
    const std::int64_t bytes =
        device.peakBytes() - (device.info().gpu ? std::ssize(ours.image().bytes()) : 0);
    row.emplace_back("Bytes a voxel", figure(static_cast<double>(bytes) / (length * length * length), 2));
    table.print(row);
  }
}

void compareWithDense(Session& session, const Case& chosen, Table& table) {
  OurRun adaptive(*session.device, chosen);
  const double step = adaptive.firstStep();
  Case fixedCase = chosen;
  fixedCase.parameters.set(setting::kFixedStep, step);
  OurRun fixed(*session.device, fixedCase);
  const std::vector<double> seconds = medianSeconds({adaptive.trial(), fixed.trial()});

  const DenseProblem problem(chosen, adaptive.image());
  const auto plainSolver = makePlainSolver(problem);
  const auto openClSolver = makeOpenClSolver(problem, session.device->info());
  const double mostSeconds = session.full ? 3 : 0.5;
  for (const bool isFixed : {false, true}) {
    OurRun& ours = isFixed ? fixed : adaptive;
    const double own = seconds[isFixed ? 1 : 0];
    const PeerResult plain = timeDense(*plainSolver, problem, isFixed, mostSeconds);
    const PeerResult openCl = timeDense(*openClSolver, problem, isFixed, mostSeconds);
    Table::Row row = ourCells(chosen.name + (isFixed ? ", fixed" : ", adaptive"), ours, own);
    row.insert(row.end(),
               {{"Against fixed", isFixed ? "" : fmt::format("{:+.1f}%", 100 * (own / seconds[1] - 1))},
                {"Dense C++", peerTime(plain)},
                {"Dense OpenCL", peerTime(openCl)},
                {"Against C++", ratio(plain.seconds / own)},
                {"Against OpenCL", ratio(openCl.seconds / own)},
                {"Dice, dense", diceCell(ours.mask(), openCl.mask.empty() ? plain.mask : openCl.mask)}});
    addCpuDice(row, session, ours);
    table.print(row);
  }
}

}  // namespace

void thresholdSection(Session& session) {
  compareWithItk(
      session, thresholdCases(),
      {"Threshold model",
       "ITK has the same normalised speed and weights, and halts at the same summed time. Dice is "
       "against the reference mask. The whole command is `isofront-cli segment`, from file to file."});
}

void edgeSection(Session& session) {
  compareWithItk(
      session, edgeCases(),
      {"Edge model",
       "Beside ITK's geodesic active contour, with equal weights and to the same time. Each side's "
       "gradient and sigmoid are counted. Dice is against the stock filter's mask."});
}

void regionSection(Session& session) {
  compareWithItk(
      session, regionCases(),
      {"Region model",
       "Beside ITK's sparse Chan–Vese filter, which has no parallel form. Data and curvature have the "
       "same balance, but the equations differ: ITK does not clip the force and moves whole voxels, so "
       "times cannot be matched. Ours runs until it settles, and ITK until four steps change its volume "
       "by 0.1% or less. Dice is against ITK's mask."});
}

void largeSection(Session& session) {
  timeFineBrain(session);
  timePadding(session);
  timePhantoms(session);
}

void publishedSection(Session& session) {
  Table table(
      "The published solver's sizes",
      "A lattice of tubes. Each solver's fixed step is its stable one at full speed. The dense solvers share "
      "one textbook "
      "stencil in float32, and only their steps are timed. C++ has one thread; OpenCL has this device. For "
      "the adaptive step, both find the largest speed in a separate pass at each step.");
  for (const Case& chosen : {latticeCase("published_2d", {256, 256, 1}, 64, 200),
                             latticeCase("published_3d", {384, 397, 41}, 64, 250)}) {
    if (session.wants(chosen.name)) compareWithDense(session, chosen, table);
  }
}

}  // namespace isofront::bench
