#pragma once

// What the readers and writers of labels share about names and values.

#include <string>
#include <string_view>

#include "core/image/label_set.h"

namespace isofront {

/// The name with `substitute` for each control character and each of the ASCII characters in `forbidden`.
std::string withoutCharacters(std::string name, std::string_view forbidden, char substitute);

/// Throws Error, naming `subject`, for anything but a whole number within the limits.
std::int32_t parseWhole(std::string_view text, std::int64_t lowest, std::int64_t highest,
                        std::string_view subject);

/// A set of these labels. Those whose value is taken by an earlier one, or is not positive, get free values.
LabelSet withDistinctValues(const Geometry& grid, std::vector<Label> labels, Warnings& warnings);

}  // namespace isofront
