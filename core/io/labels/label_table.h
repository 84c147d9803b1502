#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/image/label_set.h"

namespace isofront {

/// Styles by value, without the background's.
using LabelTable = std::vector<LabelStyle>;

/// Reads an ITK-SNAP label file or a Slicer colour table, whatever its suffix. It is text as
/// readTextFile() takes it. Throws Error, naming the line, for a row that is neither.
LabelTable readLabelTable(const std::filesystem::path& path);

/// ".label" and ".txt" for ITK-SNAP, and ".ctbl" for Slicer.
const std::vector<std::string>& labelTableSuffixes();

/// Writes safely (see safe_write.h), in the format that the suffix names. Warns of names that it cannot
/// spell.
Warnings writeLabelTable(const std::filesystem::path& target, const LabelTable& table);

LabelTable tableOf(const LabelSet& labels);

/// Restyles the labels that the table names; they keep their locks. Rows for other values add no label.
void applyTable(const LabelTable& table, LabelSet& labels);

}  // namespace isofront
