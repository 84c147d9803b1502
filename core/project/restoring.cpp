#include "core/project/restoring.h"

#include <fmt/format.h>

#include "core/document/opening.h"

namespace isofront {
namespace {

using ScanPointer = std::shared_ptr<const Scan>;

/// The first of the places that holds the same voxels, else the first that `fits`, with a warning.
ScanPointer findScan(const ImageReference& image, const Paths& places,
                     const std::function<void(const Scan&)>& fits, const Progress& progress,
                     Warnings& warnings) {
  ScanPointer changed;
  std::string problem;
  Paths tried;
  for (const std::filesystem::path& place : places) {
    std::error_code absent;
    const auto same = [&](const auto& other) { return std::filesystem::equivalent(place, other, absent); };
    if (!std::filesystem::exists(place, absent) || std::ranges::any_of(tried, same)) continue;
    tried.push_back(place);
    try {
      Warnings known;  // From when it was first opened.
      ScanPointer scan = readScan(place, image.choice, progress, known);
      fits(*scan);
      if (scan->checksum == image.checksum) return scan;
      if (!changed) changed = scan;
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& failure) {
      if (problem.empty()) problem = failure.what();
    }
  }
  if (!changed)
    throw ImageNotFound(problem.empty() ? fmt::format("'{}' is not there any more.", image.path.string())
                                        : problem);
  warnings.push_back(fmt::format(
      "The voxels of '{}' have changed since the project was saved. Check that the labels still fit.",
      changed->path.string()));
  return changed;
}

class ProjectLoader {
 public:
  ProjectLoader(const std::filesystem::path& path, const Progress& progress)
      : loaded{readProject(path)},
        folder_(std::filesystem::absolute(path).parent_path()),
        progress_(progress) {}

  void loadImage(const std::filesystem::path& given) {
    const Work& work = loaded.project.work;
    const auto onGrid = [&](const Scan& scan) {
      if (scan.image.geometry().sameGrid(work.labels.geometry())) return;
      throw Error(fmt::format("'{}' has another size or position than when the project was saved.",
                              scan.path.string()));
    };
    ImageReference image = work.image;
    std::error_code absent;
    if (!given.empty() && !std::filesystem::is_directory(given, absent))
      image.choice.series.clear();  // The file picks it.
    loaded.scan = findScan(image, given.empty() ? placesOf(image) : Paths{given}, onGrid,
                           progress_.stage(0, 0.6), loaded.warnings);
  }

  void loadCompanions() {
    const Geometry& grid = loaded.scan->image.geometry();
    for (const StoredLayer& layer : loaded.project.layers) {
      ScanPointer& scan = loaded.layers.emplace_back(companion(layer.image, "layer"));
      if (scan) scan = layerScan(*scan, grid);
      if (scan && layer.drives) loaded.driven = placedScan(*scan, grid);
    }
    if (const ScanPointer map = companion(loaded.project.work.map, "map"))
      loaded.map = placedScan(*map, grid);
  }

  /// The labels matter more than the filters, so a device that fails does not keep the project shut.
  void filter(ComputeWorker& compute) {
    const auto& chain = loaded.project.work.fedFilters;
    if (!chain) return;
    try {
      compute.runAndWait([&](Device& device) {
        loaded.fed = filterWhole(device, *loaded.scan, *chain, progress_.stage(0.8, 1));
      });
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& failure) {
      loaded.warnings.push_back(fmt::format("The solver sees the unfiltered image. {}", failure.what()));
    }
  }

  LoadedProject loaded;

 private:
  [[nodiscard]] Paths placesOf(const ImageReference& image) const {
    return {image.path, image.savedAt, folder_ / image.path.filename()};
  }

  ScanPointer companion(const std::optional<ImageReference>& image, std::string_view what) {
    if (!image) return nullptr;
    Paths places = placesOf(*image);
    // Where the image has moved, this may have moved with it.
    places.push_back(loaded.scan->path.parent_path() /
                     image->savedAt.lexically_relative(loaded.project.work.image.savedAt.parent_path()));
    try {
      const auto liesThere = [&](const Scan& scan) { layerScan(scan, loaded.scan->image.geometry()); };
      ImageReference placed = *image;
      placed.choice.onto = &loaded.scan->source;
      return findScan(placed, places, liesThere, progress_.stage(0.6, 0.8), loaded.warnings);
    } catch (const ImageNotFound& failure) {
      loaded.warnings.push_back(fmt::format("A {} was left out. {}", what, failure.what()));
      return nullptr;
    }
  }

  std::filesystem::path folder_;
  const Progress& progress_;
};

void restoreLayers(Session& session, const LoadedProject& loaded) {
  for (std::size_t place = 0; place < loaded.layers.size(); ++place) {
    const StoredLayer& layer = loaded.project.layers[place];
    if (layer.image && !loaded.layers[place]) continue;
    const int id = session.layers.add({layer.name, loaded.layers[place], layer.look, layer.kind});
    if (layer.drives) session.layers.drive(id, loaded.driven);
  }
}

void restoreViewpoint(Session& session, const Viewpoint& viewpoint) {
  session.document.setCurrentLabel(viewpoint.currentLabel);
  session.document.setPaintRule(viewpoint.paintRule);
  session.view.setCrosshair(viewpoint.crosshair);
  session.view.setFraming(viewpoint.centre, viewpoint.zoom);
  session.view.setAppearance(viewpoint.appearance);
  session.filtering.set(&FilterView::mode, viewpoint.filterView.mode);
  session.filtering.set(&FilterView::split, viewpoint.filterView.split);
  session.filtering.set(&FilterView::opacity, viewpoint.filterView.opacity);
  session.scene.setOptions(viewpoint.scene);
  if (viewpoint.camera) session.scene.setPose(*viewpoint.camera);
  viewpoint.mode == RunMode::Live ? session.segmenter.setMode(RunMode::Live) : session.segmenter.rewind();
}

}  // namespace

LoadedProject loadProject(const std::filesystem::path& path, const std::filesystem::path& image,
                          ComputeWorker& compute, const Progress& progress) {
  ProjectLoader loader(path, progress);
  loader.loadImage(image);
  loader.loadCompanions();
  loader.filter(compute);
  progress.report(1);
  return std::move(loader.loaded);
}

void restoreProject(Session& session, const LoadedProject& loaded) {
  const Work& work = loaded.project.work;
  const Geometry& grid = loaded.scan->image.geometry();
  const auto onGrid = [&](const SparseMask& voxels) {
    return voxels.insideCount() > 0 ? voxels.withGeometry(grid) : SparseMask();
  };
  beginWith(session, loaded.scan);
  LabelSet labels(grid);
  for (const Label& label : work.labels.labels()) labels.put({label.style, label.voxels.withGeometry(grid)});
  session.document.editLabels("Open Project", labels);
  restoreLayers(session, loaded);
  session.filtering.setChain(work.filters);
  if (loaded.fed) session.filtering.feed(loaded.fed);
  restoreViewpoint(session, loaded.project.viewpoint);

  // What starts the solver comes last.
  Segmenter& segmenter = session.segmenter;
  if (loaded.map) segmenter.setMap(loaded.map);
  segmenter.setParameters(work.parameters);
  segmenter.setBarrier(onGrid(work.barrier));
  segmenter.setSetup({work.seeds, work.outside, work.box});
  if (const Label start{{.value = work.startLabel}, onGrid(work.start)}; work.startLabel != 0)
    segmenter.startFrom(&start);
  session.measuring.setRulers(work.rulers);
  session.document.history.clear();
}

}  // namespace isofront
