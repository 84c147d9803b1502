#pragma once

// The options that pick an image out of a file or folder, for every command that reads one.

#include "app/cli/command.h"
#include "core/io/medical/read.h"

namespace isofront::cli {

/// The command, with --series, --volume, --band and --suv added.
Command withInputOptions(Command command);

/// What those options ask for.
ReadOptions inputOptions(const Invocation& invocation);

/// Reads `path` as those options ask, and passes its warnings on to the invocation.
LoadedImage readInput(Invocation& invocation, const std::string& path, const Progress& progress = {});

/// Likewise, with inputOptions() that the command has added to.
LoadedImage readInputWith(Invocation& invocation, const std::string& path, const ReadOptions& options);

/// Passes on the warnings of a further image or file of labels, and adds its files to `inputs`.
template <class Loaded>
Loaded noted(Invocation& invocation, Loaded loaded, Paths& inputs) {
  invocation.warn(loaded.warnings);
  inputs.append_range(loaded.source.files);
  return loaded;
}

}  // namespace isofront::cli
