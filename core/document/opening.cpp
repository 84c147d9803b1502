#include "core/document/opening.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/io/files/compression.h"
#include "core/io/files/file_names.h"
#include "core/io/medical/scenes/scene_source.h"

namespace isofront {

std::shared_ptr<const Scan> readScan(const std::filesystem::path& path, const ReadOptions& choice,
                                     const Progress& progress, Warnings& warnings) {
  ReadOptions options = choice;
  options.volume = choice.volume.value_or(0);
  options.progress = progress;
  if (choice.sceneValues == SceneValues::Own) options.sceneValues = SceneValues::Decibels;
  LoadedImage loaded = readImage(path, options);
  warnings = std::move(loaded.warnings);
  ReadOptions kept = choice;
  kept.onto = nullptr;
  if (radarUnits(loaded.source)) kept.sceneValues = options.sceneValues;
  return std::make_shared<Scan>(Scan{std::filesystem::absolute(path).lexically_normal(), kept, loaded.image,
                                     std::move(loaded.source), Intensities(loaded.image),
                                     checksumOf(loaded.image.bytes())});
}

void beginWith(Session& session, const std::shared_ptr<const Scan>& scan) {
  session.tools.release();
  session.began();
  session.segmenter.reset();
  session.filtering.setChain({});
  session.segmenter.setRadarUnits(radarUnits(scan->source));
  session.segmenter.setImage(scan->image);
  session.view.reset(scan->image.geometry(), scan->firstWindow(), [&] { session.document.open(scan); });
  session.view.set(&Appearance::colourMap, scan->source.inverted ? ColourMap::Inverted : ColourMap::Grey);
}

std::function<void()> guardLaterEdits(const Document& document) {
  return [&document, scan = document.scan(), labels = document.labels()] {
    if (document.scan() == scan && document.labels() != labels && document.hasUnsavedLabels())
      throw Error("Nothing was opened, because the labels changed while the file was read. Open it again.");
  };
}

void openImage(Session& session, const OpenRequest& request) {
  const auto work = [&session, request,
                     guard = guardLaterEdits(session.document)](const Progress& progress) -> Jobs::Finish {
    try {
      Warnings warnings;
      ReadOptions choice = request.choice;
      choice.mostPixels = std::int64_t{1} << 25;
      const auto scan = readScan(request.path, choice, progress, warnings);
      progress.report(1);
      return [&session, request, guard, scan, warnings] {
        guard();
        beginWith(session, scan);
        const std::int64_t volumes = scan->source.volumes;
        session.report(
            volumes > 1
                ? fmt::format("This is the first of {} volumes. Choose another above the views.", volumes)
                : "",
            warnings);
        if (request.opened) request.opened();
      };
    } catch (const SeriesChoiceNeeded&) {
      if (!request.chooseSeries) throw;
      return
          [request, series = listDicomSeries(request.path, true, progress)] { request.chooseSeries(series); };
    }
  };
  session.jobs.start("Opening " + imageName(request.path), work);
}

void reopenImage(Session& session, const ReadOptions& choice) {
  const std::shared_ptr<const Scan> before = session.document.scan();
  session.jobs.start("Reading " + before->name(), [&session, before, choice](const Progress& progress) {
    Warnings warnings;
    const auto scan = readScan(before->path, choice, progress, warnings);
    return [&session, scan, warnings] {
      const std::shared_ptr<const Scan> shown = session.document.scan();
      if (shown->path != scan->path || shown->choice.series != scan->choice.series) return;
      Warnings notes = warnings;
      if (session.filtering.fed()) notes.emplace_back("The solver sees the unfiltered image again.");
      if (session.layers.driver()) notes.emplace_back("The solver sees the image again, not the layer.");
      session.filtering.stopFeeding();
      session.layers.stopDriving();
      session.document.replaceScan(scan);
      session.segmenter.setRadarUnits(radarUnits(scan->source));
      session.segmenter.setImage(scan->image);
      if (scan->choice.suv != shown->choice.suv || scan->choice.units != shown->choice.units)
        session.segmenter.forgetIntensities();
      if (scan->choice.volume == shown->choice.volume)
        session.view.set(&Appearance::window, scan->firstWindow());
      session.report({}, notes);
    };
  });
}

void openMap(Session& session, const std::filesystem::path& path) {
  const auto work = [&session, path, scan = session.document.scan()](const Progress& progress) {
    Warnings warnings;
    const auto map = placedScan(
        *readScan(path, {.sceneValues = SceneValues::Plain, .onto = &scan->source}, progress, warnings),
        scan->image.geometry());
    if (map->source.volumes > 1) warnings.emplace_back("The map is the file's first volume.");
    const bool overlaps = map->image.visit([](auto values) {
      return std::ranges::any_of(values,
                                 [](auto value) { return std::isfinite(static_cast<double>(value)); });
    });
    if (!overlaps) throw Error("The map has no values where the image lies.");
    return [&session, scan, map, warnings] {
      if (scan != session.document.scan()) return;
      session.segmenter.setMap(map);
      session.report({}, warnings);
    };
  };
  session.jobs.start("Opening " + imageName(path), work);
}

std::filesystem::path demoImagePath() {
  return "/usr/share/mricron/templates/ch2.nii.gz";
}

void openDemo(Session& session, std::function<void()> opened) {
  const auto seed = [&session, then = std::move(opened)] {
    constexpr Index kWhiteMatter{60, 120, 101};
    session.segmenter.setParameters(
        Parameters().set(setting::kModel, "threshold").set(setting::kLower, 98).set(setting::kUpper, 130));
    session.segmenter.addSeed({kWhiteMatter});
    session.view.setCrosshair(kWhiteMatter);
    session.document.history.clear();
    session.savedRevision = session.segmenter.revision();
    if (then) then();
  };
  openImage(session, {.path = demoImagePath(), .opened = seed});
}

}  // namespace isofront
