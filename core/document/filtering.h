#pragma once

#include <array>
#include <memory>
#include <optional>

#include "core/document/document.h"
#include "core/filters/catalogue.h"

namespace isofront {

class Session;

/// A chain's result on a region of the image, or on all of it. It never changes once published.
struct Filtered {
  FilterChain chain;  ///< As it was asked for.
  FilterChain used;   ///< With the automatic values filled in.
  Region region;
  Scan scan;  ///< Its image holds the region only.
  /// Nothing where the values are still intensities, and so take the image's own display window.
  std::optional<IntensityRange> window;
};

/// How the chain's result shows in the slice views.
struct FilterView {
  enum class Mode { Split, Layer, Hidden };
  Mode mode = Mode::Split;
  bool editing = false;  ///< Whether the chain's controls are in sight. The split shows only then.
  double split = 0.5;    ///< The share of a view's width that lies left of the divider.
  double opacity = 1;    ///< Of the layer.

  bool operator==(const FilterView&) const = default;
};

/// The chain of filters, its previews, and the image that the solver sees. No call waits for the device.
class Filtering {
 public:
  using Result = std::shared_ptr<const Filtered>;

  explicit Filtering(Session& session);

  [[nodiscard]] const FilterChain& chain() const { return chain_; }
  void setChain(FilterChain chain);
  /// The chain with the automatic values of the latest result.
  [[nodiscard]] const FilterChain& chainInForce() const { return used_; }

  [[nodiscard]] const FilterView& view() const { return view_; }
  template <class T>
  void set(T FilterView::* field, const T& value) {
    if (view_.*field == value) return;
    view_.*field = value;
    changed();
  }
  [[nodiscard]] bool splitting() const;
  [[nodiscard]] bool shown() const;

  /// Says what a view shows of a slice across `normal`. Only a slab round it is filtered, and a request that
  /// has not begun is dropped for the next one.
  void look(int normal, Region visible);
  /// The latest result for that view, which may lag behind the chain and the slice. Null if there is none.
  [[nodiscard]] Result preview(int normal) const { return whole_ ? whole_ : views_[normal].result; }
  [[nodiscard]] bool isWhole() const { return whole_ != nullptr; }
  /// Whether previews are to come.
  [[nodiscard]] bool busy() const;
  /// Why the chain was refused; empty if it was not.
  [[nodiscard]] const std::string& problem() const { return problem_; }

  /// Work for a job: the present chain on the whole image. The views then show that instead of previews.
  [[nodiscard]] std::function<Result(const Progress&)> wholeImage();

  /// Starts a job that hands the result to the solver. Later changes of the chain leave it as it is.
  void feedSolver();
  /// Hands over a result of the whole image at once, or for null what the solver would otherwise see.
  void feed(Result result);
  void stopFeeding();
  /// Null while the solver sees the image itself.
  [[nodiscard]] const Result& fed() const { return fed_; }
  /// The fed result, else the layer that drives the solver, else the image.
  [[nodiscard]] const Scan& solverScan() const;

  Signal<> changed;  ///< Anything at all.
  Signal<> fedChanged;

 private:
  struct View {
    Region asked;  ///< For the present chain.
    std::int64_t request = 0;
    bool waiting = false;
    Result result;
  };
  void invalidate(bool keepPreviews);
  void receive(int normal, std::int64_t request, const Result& result, const std::string& problem);

  Session& session_;
  FilterChain chain_;
  FilterChain used_;
  FilterView view_;
  std::array<View, 3> views_;
  /// For the device's thread only: the chain's first preview, whose automatic values the others share.
  std::shared_ptr<Result> first_ = std::make_shared<Result>();
  /// Requests are numbered. Those up to `outdated_` had other values, and up to `discarded_` other filters.
  std::int64_t asked_ = 0;
  std::int64_t outdated_ = 0;
  std::int64_t discarded_ = 0;
  std::string problem_;
  Result whole_;
  Result fed_;
  Connection following_;
};

/// A chain's result on a region, for which only a slab round it is filtered.
Image filteredPart(Device& device, const Image& image, const FilterChain& chain, const Region& region,
                   const Progress& progress = {}, FilterChain* used = nullptr);
/// What Filtering::feed() takes.
Filtering::Result filterWhole(Device& device, const Scan& scan, const FilterChain& chain,
                              const Progress& progress);

/// The filters' captions, in order.
std::string describeChain(const FilterChain& chain);

/// Starts a job that finds the fastest launch shapes for the device, and keeps them.
void tuneFilters(Session& session);

}  // namespace isofront
