#include "core/document/filtering.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/document/session.h"
#include "core/filters/radar/radar.h"
#include "core/filters/tuner.h"
#include "core/image/regions.h"
#include "core/io/medical/scenes/scene_source.h"

namespace isofront {
namespace {

bool keepsIntensities(const FilterChain& chain) {
  return std::ranges::none_of(chain, [](const FilterStep& step) {
    return findFilter(step.name).findsEdges || step.name == "vesselness";
  });
}

/// At least one more voxel each way, so that a slab of a volume never passes for a 2D image.
Region slabAround(const Region& region, const Geometry& geometry, const FilterChain& chain) {
  Size margin = chainMargin(geometry, chain);
  for (std::int64_t& voxels : margin) voxels = std::max<std::int64_t>(voxels, 1);
  return grown(region, margin).intersection(geometry.region());
}

Image partOf(const Image& image, const Region& region) {
  return region == image.geometry().region() ? image : image.cropped(region);
}

/// `first`, if given, lends its automatic values and its display window.
Filtering::Result filterRegion(Device& device, const Scan& scan, const FilterChain& chain,
                               const Region& region, const Filtered* first, const Progress& progress) {
  FilterChain steps = first ? first->used : chain;
  if (const auto units = radarUnits(scan.source))
    steps = chainForRadar(steps, *units, scan.source.scene->info.looks);
  Filtered result{.chain = chain, .region = region};
  result.scan.image = filteredPart(device, scan.image, steps, region, progress, &result.used);
  if (!first) result.scan.intensities = Intensities(result.scan.image);
  if (keepsIntensities(chain)) {
    result.scan.source.unit = scan.source.unit;
  } else {
    result.window = first ? first->window : result.scan.intensities.stretch();
  }
  return std::make_shared<const Filtered>(std::move(result));
}

}  // namespace

Image filteredPart(Device& device, const Image& image, const FilterChain& chain, const Region& region,
                   const Progress& progress, FilterChain* used) {
  const Region slab = slabAround(region, image.geometry(), chain);
  Region within = region;
  for (int axis = 0; axis < 3; ++axis) {
    within.begin[axis] -= slab.begin[axis];
    within.end[axis] -= slab.begin[axis];
  }
  return partOf(download(applyChain(device, upload(device, partOf(image, slab)), chain, progress, used)),
                within);
}

Filtering::Result filterWhole(Device& device, const Scan& scan, const FilterChain& chain,
                              const Progress& progress) {
  return filterRegion(device, scan, chain, scan.image.geometry().region(), nullptr, progress);
}

Filtering::Filtering(Session& session) : session_(session) {
  following_ = session.document.scanChanged.connect([this] {
    fed_.reset();
    invalidate(false);
    fedChanged();
  });
}

void Filtering::setChain(FilterChain chain) {
  const ImageSource& source = session_.document.scan()->source;
  if (const auto units = radarUnits(source)) chain = chainForRadar(std::move(chain), *units, {});
  if (chain == chain_) return;
  const bool sameFilters = std::ranges::equal(chain, chain_, {}, &FilterStep::name, &FilterStep::name);
  if (chain.size() > chain_.size() && view_.mode == FilterView::Mode::Hidden)
    view_.mode = FilterView::Mode::Split;
  chain_ = std::move(chain);
  invalidate(sameFilters);
}

void Filtering::invalidate(bool keepPreviews) {
  outdated_ = asked_;
  if (!keepPreviews) {
    discarded_ = asked_;
    used_ = chain_;
  }
  for (int normal = 0; normal < 3; ++normal) {
    session_.compute.worker().replace(fmt::format("preview {}", normal), [] { return Worker::Again(); });
    views_[normal] = {.result = keepPreviews ? preview(normal) : nullptr};
  }
  first_ = std::make_shared<Result>();
  whole_.reset();
  problem_.clear();
  changed();
}

bool Filtering::splitting() const {
  return !chain_.empty() && view_.mode == FilterView::Mode::Split && view_.editing;
}

bool Filtering::shown() const {
  return splitting() || (!chain_.empty() && view_.mode == FilterView::Mode::Layer);
}

bool Filtering::busy() const {
  return std::ranges::any_of(views_, &View::waiting);
}

void Filtering::look(int normal, Region visible) {
  constexpr std::int64_t kSmallSlice = 1 << 20;  // Filtered whole, so that panning finds it ready.
  View& view = views_[normal];
  if (!shown() || whole_ || view.asked.intersection(visible) == visible) return;
  Region slice = session_.document.geometry().region();
  slice.begin[normal] = visible.begin[normal];
  slice.end[normal] = visible.end[normal];
  if (slice.voxelCount() <= kSmallSlice) visible = slice;
  view.asked = visible;
  view.request = ++asked_;
  view.waiting = true;
  const auto task = [this, &compute = session_.compute, send = session_.dispatch,
                     scan = session_.document.scan(), chain = chain_, first = first_, normal, visible,
                     request = asked_] {
    Result result;
    std::string problem;
    try {
      compute.attempt(
          [&](Device& device) { result = filterRegion(device, *scan, chain, visible, first->get(), {}); });
      if (!*first) *first = result;
    } catch (const std::exception& failure) {
      problem = describeFailure(failure);
    }
    send([this, normal, request, result, problem] { receive(normal, request, result, problem); });
    return Worker::Again();
  };
  session_.compute.worker().replace(fmt::format("preview {}", normal), task);
}

/// A result for older values is still shown: while a slider moves, there is no newer one.
void Filtering::receive(int normal, std::int64_t request, const Result& result, const std::string& problem) {
  if (request <= discarded_) return;
  View& view = views_[normal];
  view.result = result;
  if (request == view.request) view.waiting = false;
  if (request > outdated_) problem_ = problem;
  if (result && !whole_) used_ = result->used;
  changed();
}

std::function<Filtering::Result(const Progress&)> Filtering::wholeImage() {
  return [this, &compute = session_.compute, send = session_.dispatch, scan = session_.document.scan(),
          chain = chain_, known = whole_](const Progress& progress) {
    if (known) return known;
    Result result;
    compute.runAndWait([&](Device& device) { result = filterWhole(device, *scan, chain, progress); });
    progress.report(1);
    send([this, scan, result] {
      if (scan != session_.document.scan() || result->chain != chain_) return;
      whole_ = result;
      used_ = result->used;
      changed();
    });
    return result;
  };
}

void Filtering::feedSolver() {
  const auto work = [this, scan = session_.document.scan(), filter = wholeImage()](const Progress& progress) {
    return [this, scan, result = filter(progress)] {
      if (scan == session_.document.scan()) feed(result);
    };
  };
  session_.jobs.start("Filtering", work);
}

void Filtering::stopFeeding() {
  if (fed_) feed(nullptr);
}

void Filtering::feed(Result result) {
  const bool otherScale = (fed_ && fed_->window) || (result && (result->window || session_.layers.driver()));
  fed_ = std::move(result);
  session_.segmenter.setImage(solverScan().image);
  if (otherScale) session_.segmenter.forgetIntensities();
  fedChanged();
  changed();
}

const Scan& Filtering::solverScan() const {
  const auto& driven = session_.layers.driven();
  return fed_ ? fed_->scan : driven ? *driven : *session_.document.scan();
}

std::string describeChain(const FilterChain& chain) {
  std::string words;
  for (const FilterStep& step : chain)
    words += fmt::format("{}{}", words.empty() ? "" : " → ", findFilter(step.name).label);
  return words;
}

void tuneFilters(Session& session) {
  session.jobs.start("Tuning the filters, for a minute or two", [&session](const Progress& progress) {
    std::vector<TunedWorkload> tuned;
    session.compute.runAndWait([&](Device& device) { tuned = tuneDevice(device, allWorkloads(), progress); });
    const auto faster =
        std::ranges::count_if(tuned, [](const TunedWorkload& one) { return one.winner != 0; });
    return [&session, faster, all = tuned.size()] {
      session.report(fmt::format("The filters are tuned for this device: {} of {} workloads became faster.",
                                 faster, all));
    };
  });
}

}  // namespace isofront
