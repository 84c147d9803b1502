#include "core/mapping/mapping.h"

#include <fmt/format.h>

#include "core/image/runs.h"
#include "core/io/medical/scenes/scene_source.h"

namespace isofront {
namespace {

/// A scene of up to this many pixels is mapped in a moment, so a drag shows each result that was begun.
constexpr std::int64_t kQuickPixels = 1 << 22;

ScenePointer fullScene(const Scan& scan, Warnings& warnings) {
  if (const SceneSource* source = scan.source.scene.get(); source != nullptr && source->whole)
    return croppedScene(source->whole, source->window);
  const ReadOptions& choice = scan.choice;
  return openScene(scan.path,
                   {choice.channel ? std::to_string(*choice.channel + 1) : choice.band, choice.units},
                   warnings);
}

std::int64_t stepOf(const Scan& scan) {
  return scan.source.scene ? scan.source.scene->step : 1;
}

}  // namespace

Mapping::Mapping(Session& session) : session_(session) {
  const auto followScan = [this] {
    if (!request_.name.empty()) start();
  };
  connections_ = {session.began.connect([this] { clear(); }),
                  session.document.scanChanged.connect(followScan)};
}

void Mapping::run(std::string name, Analysis analysis, std::function<void()> finished) {
  request_ = {std::move(name), std::move(analysis), std::move(finished)};
  start();
}

void Mapping::clear() {
  if (running_) *running_ = true;
  request_ = {};
  again_ = false;
  result_.reset();
  told_.clear();
  changed();
}

void Mapping::setLimits(LimitsRequest limits) {
  if (limits == limits_) return;
  limits_ = std::move(limits);
  request_.name.empty() ? changed() : start();
}

void Mapping::start() {
  const std::shared_ptr<const Scan> scan = session_.document.scan();
  again_ = running_ != nullptr;
  if (again_) {
    if (scan->image.geometry().voxelCount() * stepOf(*scan) * stepOf(*scan) > kQuickPixels) *running_ = true;
    return;
  }
  running_ = std::make_shared<std::atomic<bool>>(false);
  // The job holds this, and lets go of it however it ends: also if it is cancelled before it begins.
  const std::shared_ptr<void> ending(nullptr, [self = weak_from_this(), dispatch = session_.dispatch](void*) {
    dispatch([self] {
      const auto mapping = self.lock();
      if (!mapping) return;
      mapping->running_.reset();
      mapping->again_ ? mapping->start() : mapping->changed();
    });
  });
  const auto work = [self = weak_from_this(), &compute = session_.compute, scan, request = request_,
                     limits = limits_, stop = running_, ending](const Progress& progress) {
    const Progress watched([&](double fraction) {
      progress.report(fraction);
      return !*stop;
    });
    MappingJob job{.scan = scan, .progress = watched.stage(0, 0.95), .onDevice = [&](const auto& task) {
                     compute.runAndWait(task);
                   }};
    job.scene = fullScene(*scan, job.warnings);
    const SceneInfo& info = job.scene->info();
    job.request = limits;
    job.limits = readLimits(limits, info, job.files);
    ClassMap map = request.analysis(job);
    finishMap(map, job.limits);
    const auto result = std::make_shared<SceneMap>(
        SceneMap{request.name, map, info, measureMap(map, info), stepOf(*scan), job.files});
    return [self, result, stop, warnings = job.warnings, finished = request.finished] {
      const auto mapping = self.lock();
      if (!mapping || *stop) return;
      mapping->receive(result, warnings);
      if (finished) finished();
    };
  };
  session_.jobs.start("Mapping " + request_.name, work);
  changed();
}

void Mapping::receive(const std::shared_ptr<const SceneMap>& map, const Warnings& warnings) {
  result_ = map;
  if (std::exchange(told_, warnings) != warnings) session_.report({}, warnings);
  changed();
}

void Mapping::save(const std::filesystem::path& target) {
  if (!result_) return;
  const std::string name = target.filename().string();
  session_.jobs.start("Saving " + name, [&session = session_, map = result_, inputs = session_.inputFiles(),
                                         target, name](const Progress& progress) {
    checkOutput(target, inputs);
    checkOutput(target, map->files);
    return [&session, map, name, warnings = writeMap(target, map->map, map->scene, progress)] {
      session.report(fmt::format("Saved the map of {} as {}.", map->name, name), warnings);
    };
  });
}

void Mapping::accept() {
  if (!result_ || result_->step != 1) return;
  const ClassMap& map = result_->map;
  const Geometry& grid = session_.document.geometry();
  std::vector<SparseMask::Builder> builders(map.classes.size(), SparseMask::Builder(grid));
  forEachValueRun(grid.region(), map.pixels.voxels<std::uint8_t>().data(),
                  [&](const Index& first, std::int64_t length, std::uint8_t value) {
                    if (value != ClassMap::kNoData) builders[value - 1].addRun(first, length);
                  });
  LabelSet labels = session_.document.labels();
  const Label& current = session_.document.currentLabel();
  // The blank label that each image begins with makes way.
  const bool blank = labels.labels().size() == 1 && current.voxels.insideCount() == 0 &&
                     current.style == LabelStyle::standard(current.style.value);
  std::int32_t first = 0;
  for (std::size_t n = 0; n < builders.size(); ++n) {
    const std::int32_t value = n == 0 && blank ? current.style.value : labels.unusedValue();
    labels.put({{.value = value, .name = map.classes[n].name, .colour = map.classes[n].colour},
                builders[n].finish()});
    first = n == 0 ? value : first;
  }
  session_.document.editLabels("Labels from " + result_->name, labels);
  session_.document.setCurrentLabel(first);
  clear();
}

}  // namespace isofront
