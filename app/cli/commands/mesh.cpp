#include <fmt/format.h>

#include "app/cli/label_input.h"
#include "core/io/files/parallel.h"
#include "core/io/mesh/mesh_file.h"
#include "core/io/mesh/surface.h"

namespace isofront::cli {
namespace {

constexpr Parameter kEachLabel{
    .name = "each",
    .label = "One file a label",
    .kind = ParameterKind::Flag,
    .help = "Write each label to a file of its own, with _VALUE before the suffix."};

Report saveSurface(const std::filesystem::path& target, const Mesh& mesh, const Geometry& grid,
                   const Parameters& settings) {
  writeMesh(target, mesh, grid, settings);
  return {{"points", mesh.points.size()},
          {"triangles", mesh.triangles.size()},
          {"volume", mesh.volume()},
          {"surface_area", mesh.area()},
          {"unit", grid.lengthUnit()}};
}

Report saveEachLabel(Invocation& invocation, const LabelInput& input, const std::filesystem::path& output) {
  const LabelSet& labels = input.file.labels;
  const auto pathOf = [&](const Label& label) {
    return output.parent_path() /
           fmt::format("{}_{}{}", output.stem().string(), label.style.value, output.extension().string());
  };
  std::vector<const Label*> filled;
  for (const Label& label : labels.labels()) {
    checkOutput(pathOf(label), input.paths);
    if (label.voxels.insideCount() > 0) {
      filled.push_back(&label);
    } else {
      invocation.warn({fmt::format("'{}' is empty, and got no file.", label.style.name)});
    }
  }
  std::vector<Report> rows(filled.size());
  const auto save = [&](std::int64_t number, int /*worker*/, const Progress& pulse) {
    const Label& label = *filled[number];
    const Mesh mesh = surfaceOf(label.voxels, invocation.parameters, pulse);
    rows[number] = {
        {"label", label.style.value}, {"name", label.style.name}, {"file", pathOf(label).string()}};
    rows[number].update(saveSurface(pathOf(label), mesh, labels.geometry(), invocation.parameters));
  };
  forEachInParallel(std::ssize(filled), invocation.progress.stage(0.3, 1), save);
  return {{"meshes", rows}};
}

Report makeMeshes(Invocation& invocation) {
  const std::filesystem::path output = invocation.text("-o,--output");
  requireSuffix(output, meshSuffixes());
  checkOutput(output, {invocation.text("MASK")});
  const LabelInput input =
      readLabelInput(invocation, invocation.text("MASK"), true, invocation.progress.stage(0, 0.3));
  const LabelSet& labels = input.file.labels;
  const SparseMask voxels = labels.allVoxels();
  if (voxels.insideCount() == 0)
    throw Error(fmt::format("Nothing is inside in '{}', so there is no surface.", invocation.text("MASK")));
  if (invocation.parameters.flag(kEachLabel) && input.file.levelSet.empty())
    return saveEachLabel(invocation, input, output);
  checkOutput(output, input.paths);
  if (labels.labels().size() > 1 && invocation.all("--label").empty()) {
    invocation.warn(
        {fmt::format("The surface encloses all {} labels together. Use --label or --each to part them.",
                     labels.labels().size())});
  }
  const Progress progress = invocation.progress.stage(0.3, 0.9);
  const Mesh mesh = input.file.levelSet.empty()
                        ? surfaceOf(voxels, invocation.parameters, progress)
                        : surfaceOfLevelSet(input.file.levelSet, invocation.parameters, progress);
  return saveSurface(output, mesh, labels.geometry(), invocation.parameters);
}

}  // namespace

Command meshCommand() {
  const auto run = [](Invocation& invocation) {
    Report report = makeMeshes(invocation);
    report["total_seconds"] = invocation.sinceStart.seconds();
    return report;
  };
  return withLabelOptions({.name = "mesh",
                           .summary = "Save the closed, smooth surface of a mask, of labels or of φ.",
                           .arguments = {{.name = "MASK",
                                          .help = "Labels in any format, or φ for a sub-voxel surface.",
                                          .required = true},
                                         {.name = "-o,--output",
                                          .placeholder = "OUT",
                                          .help = "An .stl, .ply, .obj or .vtp file.",
                                          .required = true}},
                           .parameters = {&mesh_setting::kDecimate, &mesh_setting::kNoSmoothing,
                                          &mesh_setting::kSpace, &kEachLabel},
                           .footer = "Examples:\n"
                                     "  isofront-cli mesh mask.nii.gz -o surface.stl --decimate 80\n"
                                     "  isofront-cli mesh organs.seg.nrrd --label spleen -o spleen.ply",
                           .run = run});
}

}  // namespace isofront::cli
