#pragma once

// The options of the commands that read labels.

#include "app/cli/input.h"
#include "core/io/labels/label_files.h"

namespace isofront::cli {

/// The command, with --image, --table, --label and the options that pick an image out of --image added.
Command withLabelOptions(Command command);

struct LabelInput {
  std::optional<LoadedImage> image;
  LoadedLabels file;  ///< Styled by --table, and with only the labels of --label, if any is given.
  Paths paths;        ///< Every file that was read.

  [[nodiscard]] const ImageSource* imageSource() const { return image ? &image->source : nullptr; }
};

/// `keepGrid` as in LabelReadOptions.
LabelInput readLabelInput(Invocation& invocation, const std::string& path, bool keepGrid,
                          const Progress& progress);

/// Only the labels that `choices` name, each by its value or its name; all where there is no choice.
LabelSet chooseLabels(const LabelSet& labels, const std::vector<std::string>& choices);

}  // namespace isofront::cli
