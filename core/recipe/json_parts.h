#pragma once

#include <filesystem>

#include "core/filters/catalogue.h"
#include "core/io/medical/read.h"
#include "core/levelset/setup.h"
#include "core/recipe/json_field.h"

// The parts that recipes and projects share. docs/projects.md defines them. Readers throw as JsonField does.

namespace isofront {

Json parametersJson(const Parameters& values, const ParameterList& declared);
Parameters parametersFrom(const JsonField& field, const ParameterList& declared);

Index indexFrom(const JsonField& field);

Json chainJson(const FilterChain& chain);
FilterChain chainFrom(const JsonField& field);

/// Adds "seeds", "outside" and "box" to an object, where there are any.
void putSetup(const Setup& setup, Json& object);
Setup setupFrom(const JsonField& object);

Json gridJson(const Geometry& grid);
Geometry gridFrom(const JsonField& field);

/// The part of a file to read. Defaults are left out.
Json choiceJson(const ReadOptions& choice);
ReadOptions choiceFrom(const JsonField& field);

/// As text from `folder`, which must be absolute; whole where that is empty.
std::string pathFrom(const std::filesystem::path& folder, const std::filesystem::path& path);
/// The folder that a file really lies in.
std::filesystem::path folderOf(const std::filesystem::path& file);

}  // namespace isofront
