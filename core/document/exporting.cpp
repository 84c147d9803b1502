#include "core/document/exporting.h"

#include "core/document/saving.h"
#include "core/document/subject.h"
#include "core/filters/radar/radar.h"
#include "core/io/labels/label_files.h"
#include "core/io/labels/label_table.h"
#include "core/io/medical/write.h"
#include "core/io/mesh/mesh_file.h"
#include "core/io/mesh/surface.h"

namespace isofront {
namespace {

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
void withSubject(Session& session, const std::function<void(const Subject&)>& save) {
  if (session.segmenter.busy() && session.segmenter.mode() == RunMode::Live) {
    session.report("Saving will begin once the front has settled.");
  }
  session.segmenter.whenAtRest([&session, save, seeded = session.segmenter.seeded()] {
    if (seeded ? session.segmenter.front() != nullptr : hasSubject(session)) return save(Subject(session));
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
  withSubject(session, [&session, target](const Subject& subject) {
    const LabelSet& labels = session.document.labels();
    const bool alone = labelsWithVoxels(labels) == 1;
    const auto write = [=, scan = session.document.scan()](const Progress& progress) {
      const Front* front = subject.front();
      const Mask mask = front ? front->snapshot.toMask() : subject.voxels().toMask();
      Warnings warnings = writeMask(target, mask, {.source = &scan->source, .progress = progress});
      if (front) warnings.append_range(front->warnings);
      if (!front && !alone)
        warnings.emplace_back("It holds none of the other labels. Export Labels writes them all.");
      return warnings;
    };
    const auto saved = [=, &session, revision = session.segmenter.revision()] {
      if (subject.front()) {
        session.savedRevision = revision;
      } else if (alone) {
        session.document.markSaved(labels);
      }
    };
    startSaving(session, target, "the mask of " + subject.name(), write, saved);
  });
}

void exportSurface(Session& session, const std::filesystem::path& target, const Parameters& settings) {
  withSubject(session, [&session, target, settings](const Subject& subject) {
    const auto write = [=, grid = session.document.geometry()](const Progress& progress) {
      requireSuffix(target, meshSuffixes());
      const Mesh mesh = subject.front() ? surfaceOf(subject.front()->snapshot, settings, progress)
                                        : surfaceOf(subject.voxels(), settings, progress);
      writeMesh(target, mesh, grid, settings);
      return Warnings();
    };
    startSaving(session, target, "the surface of " + subject.name(), write);
  });
}

void exportLabels(Session& session, const std::filesystem::path& target) {
  const LabelSet& labels = session.document.labels();
  const auto whole =
      std::make_shared<bool>();  // A label map flattens overlap, so it does not count as saving.
  const auto write = [=, scan = session.document.scan(),
                      front = session.segmenter.front()](const Progress& progress) {
    Warnings warnings = writeLabels(target, labels, &scan->source, progress);
    *whole = keepsLabelStyles(target) || !overlap(labels);
    if (!keepsLabelStyles(target) && hasOwnNames(labels)) {
      warnings.emplace_back(
          "This format holds no names or colours. Export a label table with it, or use .seg.nrrd.");
    }
    if (front) warnings.emplace_back("The front is not among them, because it has not been accepted.");
    return warnings;
  };
  startSaving(session, target, "the labels", write, [&session, whole, labels] {
    if (*whole) session.document.markSaved(labels);
  });
}

void exportLabelTable(Session& session, const std::filesystem::path& target) {
  const auto write = [target, table = tableOf(session.document.labels())](const Progress&) {
    return writeLabelTable(target, table);
  };
  startSaving(session, target, "the label table", write);
}

void exportFiltered(Session& session, const std::filesystem::path& target) {
  const auto write = [target, scan = session.document.scan(), filter = session.filtering.wholeImage(),
                      sameUnits = keepsUnits(session.filtering.chain())](const Progress& progress) {
    return writeImage(
        target, filter(progress.stage(0, 0.7))->scan.image,
        {.source = &scan->source, .progress = progress.stage(0.7, 1), .sourceValues = sameUnits});
  };
  startSaving(session, target, "the filtered image", write);
}

void exportPhi(Session& session, const std::filesystem::path& target) {
  session.segmenter.fetchPhi([&session, target](const Image& phi, const std::string& problem) {
    if (!problem.empty()) return session.noticed({Notice::Level::Failure, problem});
    const auto write = [target, phi, scan = session.document.scan()](const Progress& progress) {
      return writeImage(target, phi, {.source = &scan->source, .progress = progress});
    };
    startSaving(session, target, "φ", write);
  });
}

}  // namespace isofront
