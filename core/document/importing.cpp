#include "core/document/importing.h"

#include <fmt/format.h>

#include "core/io/files/file_names.h"
#include "core/io/labels/intensity_file.h"
#include "core/io/labels/label_files.h"
#include "core/io/labels/label_table.h"

namespace isofront {
namespace {

bool hasStandardStyle(const Label& label) {
  return label.style == LabelStyle::standard(label.style.value);
}

/// Without the empty labels that nobody has named or coloured.
LabelSet withoutPlaceholders(const LabelSet& labels) {
  LabelSet kept(labels.geometry());
  for (const Label& label : labels.labels()) {
    if (label.voxels.insideCount() > 0 || !hasStandardStyle(label)) kept.put(label);
  }
  return kept;
}

LabelSet merged(const LabelSet& present, const LabelSet& imported, Warnings& warnings) {
  LabelSet labels = withoutPlaceholders(present);
  std::vector<Label> displaced;
  for (Label label : imported.labels()) {
    const Label* known = labels.find(label.style.value);
    if (known && known->voxels.insideCount() > 0) {
      if (label.voxels.insideCount() > 0) displaced.push_back(label);
      continue;
    }
    if (known && hasStandardStyle(label)) label.style = known->style;  // Such as from a table.
    labels.put(label);
  }
  std::vector<std::string> moves;
  for (Label& label : displaced) {
    const std::int32_t value = labels.unusedValue();
    moves.push_back(fmt::format("{} became {}", label.style.value, value));
    if (hasStandardStyle(label)) label.style = LabelStyle::standard(value);
    label.style.value = value;
    labels.put(label);
  }
  if (!moves.empty())
    warnings.push_back(fmt::format("Values that were in use changed: {}.", fmt::join(moves, ", ")));
  return labels;
}

void takeLabels(Session& session, const LoadedLabels& loaded, const std::string& name) {
  Document& document = session.document;
  const std::size_t count = loaded.labels.labels().size();
  if (count == 0) throw Error(fmt::format("{} holds no labels: all its voxels are background.", name));
  const bool first = !document.hasLabelledVoxels();
  Warnings warnings = loaded.warnings;
  document.editLabels("Import Labels", merged(document.labels(), loaded.labels, warnings));
  if (first) document.markSaved(document.labels());
  session.view.set(&Appearance::overlaysVisible, true);
  session.report(fmt::format("Imported {} label{} from {}.", count, count == 1 ? "" : "s", name), warnings);
}

void takeTable(Session& session, const LabelTable& table, const std::string& name) {
  LabelSet labels = session.document.labels();
  if (session.document.hasLabelledVoxels()) {
    applyTable(table, labels);
  } else {
    labels = withoutPlaceholders(labels);
    for (const LabelStyle& style : table) labels.setStyle(style);
  }
  const auto named =
      std::ranges::count_if(table, [&](const LabelStyle& row) { return labels.find(row.value) != nullptr; });
  session.document.editLabels("Import Label Table", labels);
  session.report(fmt::format("Used {} of the {} rows of {}.", named, table.size(), name));
}

}  // namespace

void importLabels(Session& session, const std::filesystem::path& path, const std::function<void()>& ifScan) {
  const std::shared_ptr<const Scan> scan = session.document.scan();
  const std::string name = path.filename().string();
  session.jobs.start(
      "Importing " + name, [&session, scan, path, name, ifScan](const Progress& progress) -> Jobs::Finish {
        if (std::ranges::contains(labelTableSuffixes(), suffixOf(path))) {
          return [&session, name, table = readLabelTable(path)] { takeTable(session, table, name); };
        }
        if (ifScan && holdsIntensities(path, progress.stage(0, 0))) return ifScan;
        return [&session, scan, name,
                loaded = readLabels(path, {.image = &scan->source, .progress = progress})] {
          if (session.document.scan()->path != scan->path ||
              !session.document.geometry().sameGrid(scan->image.geometry())) {
            throw Error(
                fmt::format("{} was not imported, because another image has been opened since.", name));
          }
          takeLabels(session, loaded, name);
        };
      });
}

}  // namespace isofront
