#include "core/cohort/cohort.h"

#include <fmt/format.h>

#include <atomic>
#include <future>

#include "core/base/stopwatch.h"
#include "core/cohort/results_folder.h"
#include "core/filters/radar/radar.h"
#include "core/io/medical/scenes/scene_source.h"
#include "core/io/medical/scenes/source_ground.h"
#include "core/io/medical/write.h"
#include "core/levelset/solver.h"

namespace isofront {
namespace {

/// A case on its way through reading, solving and writing.
struct CaseWork {
  const Case* one = nullptr;
  CaseResult result;
  CaseInput input;
  Image mask;

  /// Unless the case is settled already. A failure settles it.
  void step(const std::function<void()>& work) {
    try {
      if (result.error.empty() && !result.skipped) work();
    } catch (const Cancelled&) {
      throw;
    } catch (const SeriesChoiceNeeded& choice) {
      result.error = fmt::format("{} Name one of a series' files instead, or give --series.", choice.what());
    } catch (const std::bad_alloc&) {
      result.error = "There is not enough memory.";
    } catch (const std::exception& failure) {
      result.error = failure.what();
    }
  }
};

class CohortRun {
 public:
  explicit CohortRun(const Cohort& cohort)
      : recipe_(cohort.recipe),
        overwrite_(cohort.overwrite),
        cases_(planCases(cohort, warnings_)),
        folder_(cohort, cases_) {}

  Warnings run(const std::function<Device&()>& device, const std::function<void(const CaseResult&)>& finished,
               const Progress& progress) {
    std::future<CaseWork> reading = readLater(0);
    std::future<CaseResult> writing;
    try {
      for (std::size_t place = 0; place < cases_.size(); ++place) {
        const auto share = [&](std::size_t done) {
          return static_cast<double>(done) / static_cast<double>(cases_.size());
        };
        const Progress part = progress.stage(share(place), share(place + 1));
        while (reading.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) part.report(0);
        part.report(0);
        CaseWork work = reading.get();
        reading = readLater(place + 1);
        if (!work.input.image.empty()) work.step([&, &chosen = device()] { solve(chosen, work, part); });
        if (writing.valid()) finished(writing.get());
        writing = std::async(std::launch::async, &CohortRun::write, this, std::move(work));
      }
      if (writing.valid()) finished(writing.get());
    } catch (const Cancelled&) {
      stop(writing);
      throw Cancelled(fmt::format("{} of {} images are done. To resume, run it again{}.", done_,
                                  cases_.size(), overwrite_ ? " without --overwrite" : ""));
    } catch (...) {
      stop(writing);
      throw;
    }
    folder_.writeSummary();
    if (fromOtherRecipes_ > 0)
      warnings_.push_back(fmt::format("Masks of another recipe that were replaced: {}.", fromOtherRecipes_));
    return warnings_;
  }

 private:
  void stop(const std::future<CaseResult>& writing) {
    stopping_ = true;
    if (writing.valid()) writing.wait();
    folder_.writeSummary();
  }

  std::future<CaseWork> readLater(std::size_t place) {
    if (place == cases_.size()) return {};
    return std::async(std::launch::async, [this, &one = cases_[place]] {
      const Stopwatch watch;
      CaseWork work{&one, {one.image, one.mask, one.problem}};
      work.step([&] { work.result = folder_.finished(one).value_or(work.result); });
      work.step(
          [&] { work.input = readCase(recipe_, one, Progress([this](double) { return !stopping_; })); });
      work.result.readSeconds = watch.seconds();
      return work;
    });
  }

  void solve(Device& device, CaseWork& work, const Progress& progress) const {
    const Stopwatch watch;
    const double built = device.buildSeconds();
    Image image = std::exchange(work.input.image, {});
    const Geometry grid = image.geometry();
    const auto units = radarUnits(work.input.source);
    const FilterChain chain =
        units ? chainForRadar(recipe_.filters, *units, work.input.source.scene->info.looks) : recipe_.filters;
    Parameters parameters = recipe_.parameters;
    if (units && keepsUnits(chain) && !parameters.isSet(kSarUnits))
      parameters.set(kSarUnits, unitsName(*units));
    if (!chain.empty())
      image = download(applyChain(device, upload(device, image), chain, progress.stage(0, 0)));
    Solver solver(device, image);
    solver.start(std::exchange(work.input.setup, {}), parameters);
    const SolverStatus status = solver.run(progress);
    work.mask = solver.labels();
    CaseResult& result = work.result;
    result.warnings = work.input.warnings;
    for (const std::string& warning : solver.warnings()) result.warnings.push_back(warning);
    result.voxels = status.voxels;
    result.volume = static_cast<double>(status.voxels) * grid.voxelVolume();
    result.volumeUnit = fmt::format("{}{}", grid.lengthUnit(), grid.is2d() ? 2 : 3);
    if (const auto ground = groundWithAreas(work.input.source))
      result.squareKilometres = ground->areaOf(SparseMask(solver.mask()));
    result.steps = status.steps;
    result.stopped = status.state == RunState::Settled ? "settled" : "time";
    result.solveSeconds = watch.seconds() - (device.buildSeconds() - built);
  }

  CaseResult write(CaseWork work) {
    const auto writeTo = [&](const std::filesystem::path& path) {
      const WriteOptions options{.source = &work.input.source};
      const Warnings warnings = recipe_.parameters.flag(setting::kCompete)
                                    ? writeImage(path, work.mask, options)
                                    : writeMask(path, Mask::whereNonZero(work.mask), options);
      work.result.warnings.append_range(warnings);
    };
    work.step([&] { folder_.store(*work.one, work.input, work.result, writeTo); });
    if (!work.result.error.empty()) folder_.noteFailure(work.result);
    done_ += work.result.error.empty() ? 1 : 0;
    fromOtherRecipes_ += work.result.replacedOtherRecipe ? 1 : 0;
    return work.result;
  }

  const Recipe& recipe_;
  bool overwrite_;
  Warnings warnings_;
  std::vector<Case> cases_;
  ResultsFolder folder_;
  std::atomic<bool> stopping_ = false;
  int done_ = 0;
  int fromOtherRecipes_ = 0;
};

}  // namespace

Warnings runCohort(const Cohort& cohort, const std::function<Device&()>& device,
                   const std::function<void(const CaseResult&)>& finished, const Progress& progress) {
  return CohortRun(cohort).run(device, finished, progress);
}

}  // namespace isofront
