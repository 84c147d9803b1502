#include "core/document/layers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/document/session.h"

namespace isofront {
namespace {

FilterChain edgeChainOf(const Session& session) {
  const Parameters& parameters = session.segmenter.parameters();
  const std::string filter = parameters.choice(setting::kEdgeFilter);
  if (filter == "none") return {};
  const double finest = session.document.geometry().finestSpacing();
  return {{filter,
           Parameters().set(filter_setting::kSigma, parameters.find(setting::kEdgeSigma).value_or(finest))}};
}

}  // namespace

Layers::Layers(Session& session) : session_(session) {
  const auto dropDriver = [this] {
    if (std::exchange(driver_, 0) == 0) return;
    driven_.reset();
    announce();
  };
  const auto clear = [this] {
    layers_.clear();
    views_ = {};
    announce();
  };
  const auto followSource = [this, dropDriver] {
    if (session_.filtering.fed()) dropDriver();
    outdate();
  };
  const auto followFront = [this] {
    const std::int64_t revision = session_.segmenter.revision();
    if (std::exchange(shownRevision_, revision) != revision || !session_.segmenter.busy()) outdate();
  };
  connections_ = {session.began.connect(clear), session.document.scanChanged.connect(dropDriver),
                  session.filtering.fedChanged.connect(followSource),
                  session.segmenter.frontChanged.connect(followFront)};
}

const Layer* Layers::find(int id) const {
  const auto found = std::ranges::find(layers_, id, &Layer::id);
  return found == layers_.end() ? nullptr : &*found;
}

int Layers::add(Layer layer) {
  const int id = layer.id = ++lastId_;
  layers_.push_back(std::move(layer));
  announce();
  return id;
}

int Layers::addDerived(Layer::Kind kind) {
  if (const auto known = std::ranges::find(layers_, kind, &Layer::kind); known != layers_.end())
    return known->id;
  for (int normal = 0; normal < 3; ++normal) viewOf(kind, normal) = {};
  if (kind == Layer::Kind::Speed)
    return add({"Speed",
                nullptr,
                {.window = {-1, 1}, .colourMap = ColourMap::Signed, .opacity = 0.45, .fadesLow = false},
                kind});
  edgesOf_.clear();
  return add({"Edges", nullptr, {.opacity = 0.8}, kind});
}

void Layers::remove(int id) {
  if (id == driver_) stopDriving();
  std::erase_if(layers_, [id](const Layer& layer) { return layer.id == id; });
  announce();
}

void Layers::setLook(int id, LayerLook look) {
  const auto layer = std::ranges::find(layers_, id, &Layer::id);
  if (layer == layers_.end()) return;
  if (!std::isnormal(look.window.width()) || look.window.width() < 0) look.window = layer->look.window;
  look.opacity = std::clamp(look.opacity, 0.0, 1.0);
  if (std::exchange(layer->look, look) != look) announce();
}

void Layers::move(int id, int places) {
  const auto from = std::ranges::find(layers_, id, &Layer::id) - layers_.begin();
  if (from == std::ssize(layers_) || from + places < 0 || from + places >= std::ssize(layers_)) return;
  std::swap(layers_[from], layers_[from + places]);
  announce();
}

void Layers::drive(int id) {
  const Layer* layer = find(id);
  if (!layer || !layer->scan || id == driver_) return;
  const auto work = [this, id, scan = layer->scan,
                     grid = session_.document.geometry()](const Progress& progress) {
    const auto placed = placedScan(*scan, grid);
    progress.report(1);
    return [this, id, placed] {
      if (!find(id)) return;
      drive(id, placed);
      session_.segmenter.forgetIntensities();
    };
  };
  session_.jobs.start("Placing " + layer->name, work);
}

void Layers::drive(int id, std::shared_ptr<const Scan> placed) {
  driver_ = id;
  driven_ = std::move(placed);
  session_.filtering.feed(nullptr);
  announce();
}

void Layers::stopDriving() {
  if (driver_ == 0) return;
  drive(0, nullptr);
  session_.segmenter.forgetIntensities();
}

void Layers::announce() {
  changed();
  shownChanged();
}

/// The views ask again when they are next painted.
void Layers::outdate() {
  for (auto& views : views_) {
    for (View& view : views) view.asked = {};
  }
  if (std::ranges::any_of(layers_, [](const Layer& layer) { return !layer.scan; })) shownChanged();
}

void Layers::look(int normal, const Region& visible) {
  for (const Layer& layer : layers_) {
    if (layer.scan || !layer.look.visible) continue;
    if (viewOf(layer.kind, normal).asked.intersection(visible) != visible) ask(layer, normal, visible);
  }
}

void Layers::ask(const Layer& layer, int normal, const Region& region) {
  View& view = viewOf(layer.kind, normal);
  view.asked = region;
  view.request = ++asked_;
  std::function<Image(Device&)> compute = [speed = session_.segmenter.speedReader(), region](Device&) {
    return speed(region);
  };
  if (layer.kind == Layer::Kind::Edges) {
    compute = [image = session_.filtering.solverScan().image, chain = edgeChainOf(session_),
               region](Device& device) { return filteredPart(device, image, chain, region); };
  }
  const auto task = [this, &worker = session_.compute, send = session_.dispatch, compute, id = layer.id,
                     normal, request = asked_] {
    Image image;
    try {
      worker.attempt([&](Device& device) { image = compute(device); });
    } catch (const std::exception& failure) {
      send([this, message = describeFailure(failure)] {
        session_.noticed({Notice::Level::Failure, message});
      });
    }
    send([this, id, normal, request, image] { receive(id, normal, request, image); });
    return Worker::Again();
  };
  session_.compute.worker().replace(fmt::format("layer {} {}", layer.id, normal), task);
}

void Layers::receive(int id, int normal, std::int64_t request, const Image& image) {
  const Layer* layer = find(id);
  if (!layer) return;
  View& view = viewOf(layer->kind, normal);
  view.image = image;
  if (view.request == request) view.request = 0;
  const std::string source =
      fmt::format("{} {}", fmt::ptr(session_.filtering.solverScan().image.bytes().data()),
                  session_.segmenter.parameters().choice(setting::kEdgeFilter));
  if (layer->kind == Layer::Kind::Edges && !image.empty() && view.request == 0 &&
      std::exchange(edgesOf_, source) != source) {
    LayerLook look = layer->look;
    look.window = {0, Intensities(image).stretch().high};
    setLook(id, look);
  }
  shownChanged();
}

Image Layers::shownImage(const Layer& layer, int normal) const {
  return layer.scan ? layer.scan->image : views_[layer.kind == Layer::Kind::Edges][normal].image;
}

bool Layers::busy() const {
  return std::ranges::any_of(layers_, [this](const Layer& layer) {
    const auto waits = [](const View& view) { return view.request != 0; };
    return !layer.scan && std::ranges::any_of(views_[layer.kind == Layer::Kind::Edges], waits);
  });
}

}  // namespace isofront
