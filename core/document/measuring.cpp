#include "core/document/measuring.h"

#include <fmt/format.h>

#include <cmath>

#include "core/document/saving.h"
#include "core/document/session.h"
#include "core/io/labels/label_files.h"
#include "core/io/medical/scenes/source_ground.h"
#include "core/io/mesh/surface.h"
#include "core/measure/ground_areas.h"

namespace isofront {

/// Remembers the boundary sizes of the latest labels, which take far longer than any other measure.
class Measuring::Boundaries {
 public:
  double of(const SparseMask& voxels) {
    {
      const std::lock_guard lock(mutex_);
      const auto [first, last] = known_.equal_range(voxels.insideCount());
      const auto found =
          std::find_if(first, last, [&](const auto& entry) { return same(entry.second.first, voxels); });
      if (found != last) return found->second.second;
    }
    const double size = boundarySize(voxels);
    const std::lock_guard lock(mutex_);
    known_.emplace(voxels.insideCount(), std::pair(voxels, size));
    return size;
  }

  void keepOnly(const LabelSet& labels) {
    const std::lock_guard lock(mutex_);
    std::erase_if(known_, [&](const auto& entry) {
      return std::ranges::none_of(labels.labels(),
                                  [&](const Label& label) { return same(entry.second.first, label.voxels); });
    });
  }

 private:
  static bool same(const SparseMask& first, const SparseMask& second) {
    return first == second && first.geometry().spacing == second.geometry().spacing;
  }

  std::mutex mutex_;
  std::multimap<std::int64_t, std::pair<SparseMask, double>> known_;  ///< By the count of voxels.
};

double Ruler::length() const {
  return std::hypot(ends[1][0] - ends[0][0], ends[1][1] - ends[0][1], ends[1][2] - ends[0][2]);
}

Measuring::Measuring(Session& session) : session_(session), boundaries_(std::make_shared<Boundaries>()) {
  const auto forget = [this] {
    rulers_.clear();
    reference_.reset();
    result_ = {};
    rulersChanged();
  };
  const auto followScans = [this] {
    std::vector<std::shared_ptr<const Scan>> scans{session_.document.scan()};
    for (const Layer& layer : session_.layers.all()) {
      if (layer.scan) scans.push_back(layer.scan);
    }
    if (std::exchange(scans_, scans) != scans) refresh();
  };
  following_ = {session.began.connect(forget), session.document.scanChanged.connect(followScans),
                session.layers.changed.connect(followScans),
                session.document.labelsChanged.connect([this] { refresh(); })};
  followScans();
}

Measuring::~Measuring() {
  ++asked_;  // Stops the work.
}

void Measuring::setRulers(std::vector<Ruler> rulers) {
  History& history = session_.document.history;
  if (rulers == rulers_) return;
  if (!history.holds(this)) rulersBeforeStep_ = rulers_;
  const auto restoring = [this](const std::vector<Ruler>& state) {
    return [this, state] { setRulers(state); };
  };
  history.record("Ruler", {this, restoring(rulersBeforeStep_), restoring(rulers)});
  rulers_ = std::move(rulers);
  rulersChanged();
}

void Measuring::setShown(bool shown) {
  if (std::exchange(shown_, shown) == shown) return;
  refresh();
  changed();
}

void Measuring::setReference(std::shared_ptr<const Reference> reference) {
  reference_ = std::move(reference);
  shown_ = true;
  refresh();
}

void Measuring::openReference(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  session_.jobs.start(
      "Reading " + name, [this, path, name, scan = session_.document.scan()](const Progress& progress) {
        return [this, name, scan, loaded = readLabels(path, {&scan->source, true, progress})] {
          if (scan != session_.document.scan()) return;
          setReference(std::make_shared<Reference>(Reference{name, loaded.labels, loaded.source.files}));
          session_.report({}, loaded.warnings);
        };
      });
}

Measuring::Subject Measuring::subject() const {
  return {session_.document.labels(), scans_, reference_};
}

Measuring::Result Measuring::measure(const Subject& subject, const Progress& progress) const {
  Result result;
  std::vector<LabelMeasures> compared;
  if (subject.reference) {
    session_.compute.runAndWait([&](Device& device) {
      const MeasureRequest request{
          .reference = subject.reference->labels, .device = &device, .progress = progress.stage(0, 0.3)};
      compared = measureLabels(subject.labels, request, result.warnings);
    });
  }
  boundaries_->keepOnly(subject.labels);
  MeasureRequest request{.boundarySize = [this](const SparseMask& voxels) { return boundaries_->of(voxels); },
                         .progress = progress.stage(0.3, 1)};
  std::vector<std::vector<LabelMeasures>> byScan;
  for (const auto& scan : subject.scans) {
    request.image = scan->image;
    try {
      byScan.push_back(measureLabels(subject.labels, request, result.warnings));
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& failure) {  // Such as a layer that the labels miss. The other images still count.
      result.warnings.push_back(fmt::format("{}: {}", scan->name(), failure.what()));
      request.image = {};
      byScan.push_back(measureLabels(subject.labels, request, result.warnings));
    }
  }

  std::vector<LabelMeasures> rows;
  std::vector<const Scan*> images;
  const std::size_t labels = subject.labels.labels().size();
  for (std::size_t label = 0; label < std::max(labels, compared.size()); ++label) {
    for (std::size_t scan = 0; scan < (label < labels ? byScan.size() : 1); ++scan) {
      rows.push_back(label < labels ? byScan[scan][label] : compared[label]);
      if (subject.reference) rows.back().agreement = compared[label].agreement;
      images.push_back(subject.scans[scan].get());
    }
  }
  MeasureTable& table = result.table = tabulate(rows, subject.labels.geometry());
  if (const auto ground = groundWithAreas(subject.scans.front()->source)) {
    addGroundAreas(table, rows, subject.labels, std::bind_front(&Ground::areaOf, ground));
  }
  if (subject.scans.size() == 1) return result;
  constexpr std::ptrdiff_t kAfterName = 2;
  table.columns.insert(table.columns.begin() + kAfterName, {{"image"}, {"image_unit"}});
  for (std::size_t row = 0; row < rows.size(); ++row) {
    table.rows[row].insert(table.rows[row].begin() + kAfterName,
                           {images[row]->name(), images[row]->source.unit});
  }
  return result;
}

void Measuring::refresh() {
  constexpr std::chrono::milliseconds kCalm(150);  // So that a stroke is measured once, at its end.
  const std::int64_t number = ++asked_;
  if (!shown_) return;
  worker_.replace("table", [this, number, kCalm, taken = subject(), calm = false]() mutable {
    if (!std::exchange(calm, true)) return Worker::Again(kCalm);
    Result result;
    try {
      if (!taken.scans.front()->image.empty())
        result = measure(taken, Progress([&](double) { return asked_ == number; }));
    } catch (const Cancelled&) {
      return Worker::Again();
    } catch (const std::exception& failure) {
      result.warnings = {describeFailure(failure)};
    }
    session_.dispatch([this, number, result] {
      if (asked_ != number) return;
      result_ = result;
      answered_ = number;
      changed();
    });
    return Worker::Again();
  });
  changed();
}

void Measuring::exportTable(const std::filesystem::path& target) {
  startSaving(session_, target, "the measures", [this, target, taken = subject()](const Progress& progress) {
    requireSuffix(target, {".csv"});
    if (taken.reference) checkOutput(target, taken.reference->files);
    const Result result = measure(taken, progress);
    writeSafely(target, toCsv(result.table));
    return result.warnings;
  });
}

}  // namespace isofront
