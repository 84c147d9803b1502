#pragma once

#include "core/project/keeper.h"
#include "core/project/recipes.h"

namespace isofront {

/// The file or folder that stands for an image. A series of many files is its folder, however it was opened.
std::filesystem::path caseOf(const Scan& scan);

/// The images of a folder in natural order, without those that are masks of others. An image that is alone in
/// its folder has the files of its name in the neighbouring folders, and a DICOM series has those folders.
/// The image itself is among them.
Paths casesAround(const std::filesystem::path& image);

/// The file of labels that belongs to an image by its name, or nothing. docs/projects.md lists the places.
std::filesystem::path maskOfCase(const std::filesystem::path& image);

/// Starts a job that replaces the image by the next readable one, forwards (1) or backwards (-1), without
/// asking. Where a project has that image's name, it is opened. Otherwise the image comes with its mask, and
/// with the present names of the labels, display window, filters and parameters.
void openNextCase(Session& session, Keeper& keeper, const RecipeKeeper& recipes, int places);

}  // namespace isofront
