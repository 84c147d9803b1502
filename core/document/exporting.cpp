#include "core/document/exporting.h"

#include <fmt/format.h>

#include "core/filters/radar/radar.h"
#include "core/io/labels/label_files.h"
#include "core/io/labels/label_table.h"
#include "core/io/medical/write.h"
#include "core/io/mesh/mesh_file.h"
#include "core/io/mesh/surface.h"

namespace isofront {
namespace {

/// What an export takes from the session, for the jobs' thread.
struct Exported {
  std::shared_ptr<const Scan> scan;
  std::shared_ptr<const Front> front;  ///< Null where the subject is the current label.
  std::int64_t revision = 0;
  LabelSet labels;
  Label current;

  [[nodiscard]] std::string subject() const { return front ? "the front" : "'" + current.style.name + "'"; }
};

struct Export {
  std::filesystem::path target;
  /// Says what is written, to complete "Saved …".
  std::function<std::string(const Exported&)> what;
  std::function<Warnings(const Exported&, const Progress&)> write;
  /// Notes in the session what no longer needs saving.
  std::function<void(const Exported&)> saved;
};

void startExport(Session& session, const Export& job) {
  const Document& document = session.document;
  const Exported taken{document.scan(), session.segmenter.front(), session.segmenter.revision(),
                       document.labels(), document.currentLabel()};
  const std::string name = job.target.filename().string();
  const Paths inputs = session.inputFiles();
  session.jobs.start("Saving " + name, [&session, job, taken, name, inputs](const Progress& progress) {
    checkOutput(job.target, inputs);
    return [&session, job, taken, name, warnings = job.write(taken, progress)] {
      if (job.saved && taken.scan == session.document.scan()) job.saved(taken);
      session.report(fmt::format("Saved {} as {}.", job.what(taken), name), warnings);
    };
  });
}

bool hasOwnNames(const LabelSet& labels) {
  return std::ranges::any_of(labels.labels(), [](const Label& label) {
    return label.style.name != LabelStyle::standard(label.style.value).name;
  });
}

std::ptrdiff_t labelsWithVoxels(const LabelSet& labels) {
  return std::ranges::count_if(labels.labels(),
                               [](const Label& label) { return label.voxels.insideCount() > 0; });
}

bool overlap(const LabelSet& labels) {
  std::int64_t voxels = 0;
  for (const Label& label : labels.labels()) voxels += label.voxels.insideCount();
  return voxels > labels.allVoxels().insideCount();
}

/// With seeds, the subject is their front or nothing: never a label instead of a front that failed.
void exportSubject(Session& session, const Export& job) {
  if (session.segmenter.busy() && session.segmenter.mode() == RunMode::Live) {
    session.report("Saving will begin once the front has settled.");
  }
  session.segmenter.whenAtRest([&session, job, seeded = session.segmenter.seeded()] {
    if (seeded ? session.segmenter.front() != nullptr : hasSubject(session)) return startExport(session, job);
    const std::string& problem = session.segmenter.problem();
    session.noticed({Notice::Level::Failure,
                     "Nothing was saved. " + (problem.empty() ? "There is no result." : problem)});
  });
}

}  // namespace

bool hasSubject(const Session& session) {
  if (session.segmenter.seeded()) return session.segmenter.front() != nullptr;
  return session.document.currentLabel().voxels.insideCount() > 0;
}

void saveMask(Session& session, const std::filesystem::path& target) {
  const auto write = [target](const Exported& taken, const Progress& progress) {
    const Mask mask = taken.front ? taken.front->snapshot.toMask() : taken.current.voxels.toMask();
    Warnings warnings = writeMask(target, mask, {.source = &taken.scan->source, .progress = progress});
    if (taken.front)
      warnings.insert(warnings.end(), taken.front->warnings.begin(), taken.front->warnings.end());
    else if (labelsWithVoxels(taken.labels) > 1)
      warnings.emplace_back("It holds none of the other labels. Export Labels writes them all.");
    return warnings;
  };
  const auto saved = [&session](const Exported& taken) {
    if (taken.front) {
      session.savedRevision = taken.revision;
    } else if (labelsWithVoxels(taken.labels) == 1) {
      session.document.markSaved(taken.labels);
    }
  };
  exportSubject(session, {target, [](const Exported& taken) { return "the mask of " + taken.subject(); },
                          write, saved});
}

void exportSurface(Session& session, const std::filesystem::path& target, const Parameters& settings) {
  const auto write = [target, settings](const Exported& taken, const Progress& progress) {
    requireSuffix(target, meshSuffixes());
    const Mesh mesh = taken.front ? surfaceOf(taken.front->snapshot, settings, progress)
                                  : surfaceOf(taken.current.voxels, settings, progress);
    writeMesh(target, mesh, taken.scan->image.geometry(), settings);
    return Warnings();
  };
  exportSubject(session,
                {target, [](const Exported& taken) { return "the surface of " + taken.subject(); }, write});
}

void exportLabels(Session& session, const std::filesystem::path& target) {
  const auto whole =
      std::make_shared<bool>();  // A label map flattens overlap, so it does not count as saving.
  const auto write = [target, whole](const Exported& taken, const Progress& progress) {
    Warnings warnings = writeLabels(target, taken.labels, &taken.scan->source, progress);
    *whole = keepsLabelStyles(target) || !overlap(taken.labels);
    if (!keepsLabelStyles(target) && hasOwnNames(taken.labels)) {
      warnings.emplace_back(
          "This format holds no names or colours. Export a label table with it, or use .seg.nrrd.");
    }
    if (taken.front) warnings.emplace_back("The front is not among them, because it has not been accepted.");
    return warnings;
  };
  const auto saved = [&session, whole](const Exported& taken) {
    if (*whole) session.document.markSaved(taken.labels);
  };
  startExport(session, {target, [](const Exported&) { return "the labels"; }, write, saved});
}

void exportLabelTable(Session& session, const std::filesystem::path& target) {
  const auto write = [target](const Exported& taken, const Progress&) {
    return writeLabelTable(target, tableOf(taken.labels));
  };
  startExport(session, {target, [](const Exported&) { return "the label table"; }, write});
}

void exportFiltered(Session& session, const std::filesystem::path& target) {
  const auto write = [target, filter = session.filtering.wholeImage(),
                      sameUnits = keepsUnits(session.filtering.chain())](const Exported& taken,
                                                                         const Progress& progress) {
    return writeImage(
        target, filter(progress.stage(0, 0.7))->scan.image,
        {.source = &taken.scan->source, .progress = progress.stage(0.7, 1), .sourceValues = sameUnits});
  };
  startExport(session, {target, [](const Exported&) { return "the filtered image"; }, write});
}

void exportPhi(Session& session, const std::filesystem::path& target) {
  session.segmenter.fetchPhi([&session, target](const Image& phi, const std::string& problem) {
    if (!problem.empty()) return session.noticed({Notice::Level::Failure, problem});
    const auto write = [target, phi](const Exported& taken, const Progress& progress) {
      return writeImage(target, phi, {.source = &taken.scan->source, .progress = progress});
    };
    startExport(session, {target, [](const Exported&) { return "φ"; }, write});
  });
}

}  // namespace isofront
