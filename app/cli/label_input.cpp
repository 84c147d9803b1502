#include "app/cli/label_input.h"

#include <fmt/format.h>

#include "core/io/labels/label_table.h"

namespace isofront::cli {

Command withLabelOptions(Command command) {
  command.arguments.insert(
      command.arguments.end(),
      {{.name = "--image", .placeholder = "IMAGE", .help = "The image that the labels belong to."},
       {.name = "--table",
        .placeholder = "FILE",
        .help = "Names and colours: an ITK-SNAP label file or a Slicer colour table."},
       {.name = "--label",
        .placeholder = "VALUE|NAME",
        .help = "Take only this label. May be repeated.",
        .repeated = true}});
  return withInputOptions(std::move(command));
}

LabelSet chooseLabels(const LabelSet& labels, const std::vector<std::string>& choices) {
  if (choices.empty()) return labels;
  LabelSet chosen(labels.geometry());
  for (const std::string& choice : choices) {
    std::vector<std::string> known;
    bool found = false;
    for (const Label& label : labels.labels()) {
      if (known.size() < 20) known.push_back(fmt::format("{} '{}'", label.style.value, label.style.name));
      if (choice != std::to_string(label.style.value) && choice != label.style.name) continue;
      chosen.put(label);
      found = true;
    }
    if (!found) {
      throw UsageError(fmt::format("There is no label '{}' among the {}: {}{}.", choice,
                                   labels.labels().size(), fmt::join(known, ", "),
                                   known.size() < labels.labels().size() ? " and more" : ""));
    }
  }
  return chosen;
}

LabelInput readLabelInput(Invocation& invocation, const std::string& path, bool keepGrid,
                          const Progress& progress) {
  LabelInput input;
  LabelTable table;
  if (const auto tablePath = invocation.find("--table")) {
    table = readLabelTable(*tablePath);
    input.paths.emplace_back(*tablePath);
  }
  if (const auto imagePath = invocation.find("--image")) {
    input.image = readInput(invocation, *imagePath, progress.stage(0, 0.6));
    input.paths.append_range(input.image->source.files);
  }
  input.file = noted(
      invocation, readLabels(path, {input.imageSource(), keepGrid, progress.stage(input.image ? 0.6 : 0, 1)}),
      input.paths);
  applyTable(table, input.file.labels);
  input.file.labels = chooseLabels(input.file.labels, invocation.all("--label"));
  return input;
}

}  // namespace isofront::cli
