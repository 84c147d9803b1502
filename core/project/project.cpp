#include "core/project/project.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/io/files/compression.h"
#include "core/io/files/file_names.h"
#include "core/io/files/text_file.h"
#include "core/recipe/json_parts.h"
#include "core/recipe/voxel_runs.h"

namespace isofront {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string_view>;

constexpr std::size_t kMostProjectBytes = std::size_t{1} << 30;

// Files hold these names, in the order of their enums.
const Names kColourMaps{"grey", "inverted", "hot", "viridis", "blue-red"};
const Names kLayerKinds{"image", "speed", "edges"};
const Names kRunModes{"live", "animate"};
const Names kFilterModes{"split", "layer", "hidden"};
const Names kPaintRules{"over-all", "over-one", "overlap"};
const Names kVolumePresets{"none", "bone", "vessels", "skin", "tissue", "maximum"};

template <class Enum>
std::string nameIn(const Names& names, Enum value) {
  return std::string(names.at(static_cast<std::size_t>(value)));
}

template <class Enum>
Enum valueIn(const Names& names, const JsonField& field) {
  return static_cast<Enum>(field.choice(names));
}

Json referenceJson(const ImageReference& image, const fs::path& folder) {
  return {{"path", pathFrom(folder, image.path)},
          {"saved_at", image.path.string()},
          {"input", choiceJson(image.choice)},
          {"checksum", image.checksum}};
}

ImageReference referenceFrom(const JsonField& field, const fs::path& folder) {
  return {(folder / field.at("path").text()).lexically_normal(), choiceFrom(field.at("input")),
          static_cast<std::uint32_t>(field.at("checksum").whole(0, UINT32_MAX)), field.at("saved_at").text()};
}

Json labelsJson(const LabelSet& labels) {
  Json list = Json::array();
  for (const Label& label : labels.labels()) {
    const LabelStyle& style = label.style;
    list.push_back({{"value", style.value},
                    {"name", style.name},
                    {"rgb", style.colour},
                    {"opacity", style.opacity},
                    {"visible", style.visible},
                    {"locked", style.locked},
                    {"voxels", runsText(label.voxels)}});
  }
  return list;
}

LabelSet labelsFrom(const JsonField& field, const Geometry& grid) {
  LabelSet labels(grid);
  for (const JsonField& entry : field.items()) {
    LabelStyle style{static_cast<std::int32_t>(entry.at("value").whole(1, INT32_MAX)),
                     entry.at("name").text(),
                     {},
                     entry.at("opacity").number(0, 1),
                     entry.at("visible").flag(),
                     entry.at("locked").flag()};
    std::ranges::transform(entry.at("rgb").numbers<3>(), style.colour.begin(), [](double part) {
      return static_cast<std::uint8_t>(std::clamp(part, 0.0, 255.0));
    });
    if (labels.find(style.value)) entry.fail("has the value of an earlier label");
    labels.put({style, parseRuns(entry.at("voxels").text(), grid)});
  }
  return labels;
}

void putWork(const Work& work, const fs::path& folder, Json& file) {
  file["image"] = referenceJson(work.image, folder);
  file["grid"] = gridJson(work.labels.geometry());
  file["parameters"] = parametersJson(work.parameters, setting::all());
  file["filters"] = chainJson(work.filters);
  if (work.fedFilters) file["solver_filters"] = chainJson(*work.fedFilters);
  if (work.map) file["map"] = referenceJson(*work.map, folder);
  putSetup({work.seeds, work.outside, work.box}, file);
  if (work.startLabel != 0) file["start"] = {{"label", work.startLabel}, {"voxels", runsText(work.start)}};
  if (work.barrier.insideCount() > 0) file["barrier"] = runsText(work.barrier);
  for (const Ruler& ruler : work.rulers)
    file["rulers"].push_back(
        {{"from", ruler.ends[0].values}, {"to", ruler.ends[1].values}, {"slice_axis", ruler.sliceAxis}});
  file["labels"] = labelsJson(work.labels);
}

Work workFrom(const JsonField& file, const fs::path& folder) {
  const Geometry grid = gridFrom(file.at("grid"));
  const Setup setup = setupFrom(file);
  Work work{referenceFrom(file.at("image"), folder), labelsFrom(file.at("labels"), grid), setup.seeds,
            setup.outside, setup.box};
  work.parameters = parametersFrom(file.at("parameters"), setting::all());
  work.filters = chainFrom(file.at("filters"));
  if (const auto fed = file.find("solver_filters")) work.fedFilters = chainFrom(*fed);
  if (const auto map = file.find("map")) work.map = referenceFrom(*map, folder);
  if (const auto barrier = file.find("barrier")) work.barrier = parseRuns(barrier->text(), grid);
  if (const auto start = file.find("start")) {
    work.startLabel = static_cast<std::int32_t>(start->at("label").whole(1, INT32_MAX));
    work.start = parseRuns(start->at("voxels").text(), grid);
  }
  for (const JsonField& ruler : file.itemsAt("rulers")) {
    work.rulers.push_back({{Point{ruler.at("from").numbers<3>()}, Point{ruler.at("to").numbers<3>()}},
                           static_cast<int>(ruler.at("slice_axis").whole(0, 2))});
  }
  return work;
}

IntensityRange windowFrom(const JsonField& field) {
  const auto ends = field.numbers<2>();
  if (ends[0] >= ends[1]) field.fail("must rise");
  return {ends[0], ends[1]};
}

Json layerJson(const StoredLayer& layer, const fs::path& folder) {
  const LayerLook& look = layer.look;
  Json entry{{"name", layer.name},
             {"kind", nameIn(kLayerKinds, layer.kind)},
             {"drives", layer.drives},
             {"window", {look.window.low, look.window.high}},
             {"colours", nameIn(kColourMaps, look.colourMap)},
             {"opacity", look.opacity},
             {"visible", look.visible},
             {"fades_low", look.fadesLow}};
  if (layer.image) entry["image"] = referenceJson(*layer.image, folder);
  return entry;
}

StoredLayer layerFrom(const JsonField& entry, const fs::path& folder) {
  StoredLayer layer{entry.at("name").text(), valueIn<Layer::Kind>(kLayerKinds, entry.at("kind"))};
  layer.look = {windowFrom(entry.at("window")), valueIn<ColourMap>(kColourMaps, entry.at("colours")),
                entry.at("opacity").number(0, 1), entry.at("visible").flag(), entry.at("fades_low").flag()};
  if (layer.kind != Layer::Kind::Image) return layer;
  layer.image = referenceFrom(entry.at("image"), folder);
  layer.drives = entry.at("drives").flag();
  return layer;
}

Json viewpointJson(const Viewpoint& view) {
  const Appearance& look = view.appearance;
  Json object{{"current_label", view.currentLabel},
              {"mode", nameIn(kRunModes, view.mode)},
              {"crosshair", view.crosshair.values},
              {"centre", view.centre.values},
              {"zoom", view.zoom},
              {"window", {look.window.low, look.window.high}},
              {"colours", nameIn(kColourMaps, look.colourMap)},
              {"interpolated", look.interpolated},
              {"overlay_visible", look.overlaysVisible},
              {"tinted", look.tinted},
              {"overlay_opacity", look.overlayOpacity},
              {"filter_mode", nameIn(kFilterModes, view.filterView.mode)},
              {"filter_split", view.filterView.split},
              {"filter_opacity", view.filterView.opacity},
              {"slice_planes", view.scene.slicePlanes},
              {"volume_rendering", nameIn(kVolumePresets, view.scene.volume)},
              {"paint_rule", nameIn(kPaintRules, view.paintRule.kind)},
              {"paint_over", view.paintRule.over}};
  if (const auto& pose = view.camera)
    object["camera"] = {{"focus", pose->focus.values},
                        {"sight", pose->sight},
                        {"up", pose->up},
                        {"half_height", pose->halfHeight}};
  return object;
}

Viewpoint viewpointFrom(const JsonField& field) {
  Viewpoint view{static_cast<std::int32_t>(field.at("current_label").whole(1, INT32_MAX)),
                 valueIn<RunMode>(kRunModes, field.at("mode")),
                 indexFrom(field.at("crosshair")),
                 {field.at("centre").numbers<3>()},
                 field.at("zoom").number(1e-3, 1e12)};
  view.appearance = {.window = windowFrom(field.at("window")),
                     .colourMap = valueIn<ColourMap>(kColourMaps, field.at("colours")),
                     .interpolated = field.at("interpolated").flag(),
                     .overlaysVisible = field.at("overlay_visible").flag(),
                     .tinted = field.at("tinted").flag(),
                     .overlayOpacity = field.at("overlay_opacity").number(0, 1)};
  view.filterView = {.mode = valueIn<FilterView::Mode>(kFilterModes, field.at("filter_mode")),
                     .split = field.at("filter_split").number(0, 1),
                     .opacity = field.at("filter_opacity").number(0, 1)};
  view.scene = {field.at("slice_planes").flag(),
                valueIn<VolumePreset>(kVolumePresets, field.at("volume_rendering"))};
  view.paintRule = {valueIn<PaintRule::Kind>(kPaintRules, field.at("paint_rule")),
                    static_cast<std::int32_t>(field.at("paint_over").whole(0, INT32_MAX))};
  if (const auto pose = field.find("camera")) {
    view.camera = {{pose->at("focus").numbers<3>()},
                   pose->at("sight").numbers<3>(),
                   pose->at("up").numbers<3>(),
                   pose->at("half_height").number(1e-30, 1e30)};
  }
  return view;
}

/// The time is text, because it has more digits than JSON's numbers.
Json projectFileJson(const ProjectFile& file) {
  const std::chrono::nanoseconds since = std::chrono::file_clock::to_sys(file.writtenAt).time_since_epoch();
  return {{"path", file.path.string()}, {"written_at", std::to_string(since.count())}};
}

ProjectFile projectFileFrom(const JsonField& field) {
  const std::chrono::nanoseconds since(
      std::max<std::int64_t>(wholeNumberIn(field.at("written_at").text()).value_or(0), 0));
  return {field.at("path").text(),
          std::chrono::file_clock::from_sys(std::chrono::sys_time<std::chrono::nanoseconds>(since))};
}

std::string unpackedProject(const fs::path& path) {
  const std::string bytes = readWholeFile(path, kMostProjectBytes >> 20);
  if (!bytes.starts_with("\x1f\x8b")) throw Error("It is no Isofront project, or one from a newer Isofront.");
  return gunzipped(bytes, kMostProjectBytes);
}

}  // namespace

bool isProjectFile(const fs::path& path) {
  return suffixOf(path) == Project::kSuffix;
}

Project readProject(const fs::path& path) {
  try {
    const Json json = parseJson(unpackedProject(path));
    const JsonField file(json);
    checkFormatHeader(file, "project", Project::kVersion);
    const fs::path folder = folderOf(path);
    Project project{workFrom(file, folder), {}, viewpointFrom(file.at("view"))};
    for (const JsonField& entry : file.itemsAt("layers")) project.layers.push_back(layerFrom(entry, folder));
    if (const auto own = file.find("autosave_of")) project.autosaveOf = projectFileFrom(*own);
    return project;
  } catch (const Error& failure) {
    throw Error(fmt::format("Cannot open the project '{}'. {}", path.string(), failure.what()));
  }
}

void writeProject(const fs::path& target, const Project& project) {
  const fs::path folder = folderOf(target);
  Json file = formatHeader("project", Project::kVersion);
  file["view"] = viewpointJson(project.viewpoint);
  file["layers"] = Json::array();
  for (const StoredLayer& layer : project.layers) file["layers"].push_back(layerJson(layer, folder));
  if (!project.autosaveOf.path.empty()) file["autosave_of"] = projectFileJson(project.autosaveOf);
  putWork(project.work, folder, file);
  const std::string text = jsonText(file);
  if (text.size() > kMostProjectBytes)
    throw Error("The labels are past the limit of 1 GiB for a project. Export them instead.");
  writeSafely(target, gzipped(text));
}

}  // namespace isofront
