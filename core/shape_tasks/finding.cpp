#include "core/shape_tasks/finding.h"

#include <fmt/format.h>

#include "core/document/subject.h"

namespace isofront {
namespace {

Image exampleOf(const SearchRequest& request, const Found& found, const Image& volume, const Subject& subject,
                const std::optional<Region>& box) {
  const VolumeSlice slice = found.slice.value_or(VolumeSlice());
  if (request.sought == Sought::TemplateFile) return readImage(request.templateFile).image;
  if (request.sought == Sought::Boxed) {
    if (!box) throw UsageError("There is no working box. Draw one round an example, with a margin.");
    return slice.of(volume, *box);
  }
  const Mask outlined = slice.of(subject.voxels());
  if (outlined.insideCount() == 0)
    throw UsageError(
        fmt::format("Nothing of {} lies in this slice. Segment or paint one example here.", subject.name()));
  return templateOfMask(found.image, outlined);
}

}  // namespace

Finding::Finding(Session& session)
    : session_(session), following_(session.document.scanChanged.connect([this] { clear(); })) {}

void Finding::setParameters(const Parameters& parameters) {
  parameters_ = parameters;
  changed();
}

std::span<const Match> Finding::matches() const {
  if (!found_) return {};
  const std::vector<Match>& all = found_->detection.matches;
  const double least = parameters_.number(detect_setting::kScore);
  return {all.begin(), std::ranges::find_if(all, [&](const Match& match) { return match.score < least; })};
}

void Finding::clear() {
  found_.reset();
  changed();
}

void Finding::search(const SearchRequest& request) {
  const VolumeSlice slice{request.normal, session_.view.crosshair()[request.normal]};
  const Parameters parameters =
      Parameters(parameters_).set(detect_setting::kScore, detect_setting::kScore.minimum);
  session_.jobs.start("Searching", [this, request, slice, parameters, &compute = session_.compute,
                                    scan = session_.document.scan(), subject = Subject(session_),
                                    box = session_.segmenter.setup().box](const Progress& progress) {
    const auto found = std::make_shared<Found>(
        request.sought == Sought::Spheres ? Found{scan->image} : Found{slice.of(scan->image), slice});
    const bool balls = request.sought == Sought::Circles || request.sought == Sought::Spheres;
    const Image example = balls ? Image() : exampleOf(request, *found, scan->image, subject, box);
    compute.runAndWait([&](Device& device) {
      found->detection = balls ? findBalls(device, found->image, parameters, progress)
                               : findTemplate(device, found->image, example, parameters, progress);
    });
    return [this, found, scan] {
      if (scan != session_.document.scan()) return;
      found_ = found;
      changed();
    };
  });
}

void Finding::makeLabels() {
  if (matches().empty()) return;
  session_.jobs.start(
      "Growing labels", [this, found = found_, parameters = parameters_, &compute = session_.compute,
                         grid = session_.document.geometry()](const Progress& progress) {
        LabelSet grown;
        compute.runAndWait([&](Device& device) {
          const Detection chosen = found->detection.above(parameters.number(detect_setting::kScore));
          grown = growMatches(device, found->image, chosen, parameters, progress);
        });
        std::vector<SparseMask> parts;
        for (const Label& label : grown.labels())
          parts.push_back(found->slice ? found->slice->toVolume(label.voxels, grid) : label.voxels);
        return [this, found, parts] {
          if (found == found_) addLabels(parts);
        };
      });
}

void Finding::addLabels(const std::vector<SparseMask>& parts) {
  LabelSet labels = session_.document.labels();
  const SparseMask taken = labels.allVoxels();
  std::int32_t value = 0;
  std::size_t added = 0;
  for (const SparseMask& part : parts) {
    const SparseMask free = part.subtracted(taken);
    if (2 * free.insideCount() <= part.insideCount()) continue;
    // The empty label that a new image starts with is filled, unless the user has made it their own.
    const auto inUse = [&](const Label* label) {
      return label && (label->voxels.insideCount() > 0 || label->style != LabelStyle::standard(value));
    };
    for (++value; inUse(labels.find(value));) ++value;
    labels.put({LabelStyle::standard(value), free});
    ++added;
  }
  if (added > 0) session_.document.editLabels("Labels from matches", labels);
  const std::size_t passed = parts.size() - added;
  session_.report(fmt::format("Made {} {}.{}", added, added == 1 ? "label" : "labels",
                              passed > 0 ? fmt::format(" Left out as labelled already: {}.", passed) : ""));
  clear();
}

}  // namespace isofront
