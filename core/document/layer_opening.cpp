#include <fmt/format.h>

#include "core/document/layers.h"
#include "core/document/opening.h"
#include "core/image/companion.h"
#include "core/io/files/file_names.h"

namespace isofront {
namespace {

/// Uptake is sparse, so the stretch of an ordinary image would saturate every lesion.
IntensityRange firstLayerWindow(const Scan& scan) {
  const IntensityRange usual = scan.intensities.usualRange();
  const IntensityRange stretch = scan.firstWindow();
  const bool sparse = scan.source.modality == "PT" || usual.width() > 2 * stretch.width();
  return sparse ? IntensityRange{usual.low, usual.low + 0.8 * usual.width()} : stretch;
}

}  // namespace

std::shared_ptr<const Scan> layerScan(const Scan& scan, const Geometry& grid) {
  Scan layer = scan;
  layer.image = alignedTo(scan.image, grid, scan.name());
  return std::make_shared<const Scan>(std::move(layer));
}

std::shared_ptr<const Scan> placedScan(const Scan& scan, const Geometry& grid) {
  Scan placed = scan;
  placed.image = resampledTo(scan.image, grid, scan.name());
  placed.intensities = Intensities(placed.image);
  return std::make_shared<const Scan>(std::move(placed));
}

void openLayer(Session& session, const std::filesystem::path& path, const ReadOptions& choice,
               const std::function<void(const std::vector<DicomSeries>&)>& chooseSeries) {
  const auto work = [=, &session, below = session.document.scan()](const Progress& progress) -> Jobs::Finish {
    try {
      Warnings warnings;
      ReadOptions options = choice;
      options.onto = &below->source;
      auto scan = readScan(path, options, progress, warnings);
      if (scan->source.suvAvailable && !choice.suv) {
        options.suv = true;
        scan = readScan(path, options, progress, warnings);
      }
      scan = layerScan(*scan, below->image.geometry());
      if (scan->source.volumes > 1)
        warnings.push_back(fmt::format("The layer is the first of {} volumes.", scan->source.volumes));
      const auto& frames = std::pair(scan->source.dicom, below->source.dicom);
      if (frames.first && frames.second &&
          frames.first->frameOfReferenceUid != frames.second->frameOfReferenceUid)
        warnings.emplace_back(
            "The layer has another frame of reference than the image. Check that they line up.");
      return [&session, scan, below, warnings] {
        if (session.document.scan()->path != below->path) return;
        session.layers.add({scan->name(), scan, {.window = firstLayerWindow(*scan)}});
        session.report({}, warnings);
      };
    } catch (const SeriesChoiceNeeded&) {
      if (!chooseSeries) throw;
      return [chooseSeries, series = listDicomSeries(path, true, progress)] { chooseSeries(series); };
    }
  };
  session.jobs.start("Opening " + imageName(path), work);
}

}  // namespace isofront
