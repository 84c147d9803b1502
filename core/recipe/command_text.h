#pragma once

#include "core/recipe/recipe.h"

namespace isofront {

/// One word for a POSIX shell, whatever it holds.
std::string shellWord(std::string_view text);

/// The shell command that applies a recipe to an image, and writes the mask into the current folder. It is
/// `isofront-cli segment` where that can say it all, and else `isofront-cli run` with the recipe inline.
/// `path` must be absolute.
std::string commandText(const Recipe& recipe, const std::filesystem::path& path, const ImageSource& source);

/// The suffix of the format that suits a mask of that image.
std::string maskSuffixFor(const std::filesystem::path& image);

}  // namespace isofront
