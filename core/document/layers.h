#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "core/document/document.h"
#include "core/document/view_state.h"

namespace isofront {

class Session;

struct LayerLook {
  IntensityRange window;
  ColourMap colourMap = ColourMap::Hot;
  double opacity = 0.6;
  bool visible = true;
  bool fadesLow = true;  ///< Whether the lowest values let the image show through.

  bool operator==(const LayerLook&) const = default;
};

/// Something that lies over the image in the slice views.
struct Layer {
  enum class Kind {
    Image,  ///< Another image. A project keeps it if its scan has a path.
    Speed,  ///< The speed of the present model, from −1 to 1.
    Edges   ///< The edge strength of what the solver sees, by the edge model's filter.
  };
  std::string name;
  /// On its own grid, which is placed by physical position. Null for speed and edges.
  std::shared_ptr<const Scan> scan;
  LayerLook look;
  Kind kind = Kind::Image;
  int id = 0;  ///< Given by Layers::add(), and never used again.
};

/// The layers of the open image, and the one that the solver may see in its place. No call waits.
class Layers {
 public:
  explicit Layers(Session& session);

  /// From the bottom up.
  [[nodiscard]] const std::vector<Layer>& all() const { return layers_; }
  /// Null where there is none. Valid until the layers change.
  [[nodiscard]] const Layer* find(int id) const;
  /// Lays it on top, and returns its id.
  int add(Layer layer);
  /// Adds the speed or the edges, unless they are there, and returns the id.
  int addDerived(Layer::Kind kind);
  void remove(int id);
  /// Ignores a window that is empty or not finite.
  void setLook(int id, LayerLook look);
  /// Moves it one place up, or for −1 down.
  void move(int id, int places);

  /// Starts a job that places a layer on the image's grid and hands it to the solver.
  void drive(int id);
  /// The same at once, with the result of placedScan().
  void drive(int id, std::shared_ptr<const Scan> placed);
  void stopDriving();
  /// The layer that the solver sees, or null.
  [[nodiscard]] const Layer* driver() const { return find(driver_); }
  /// That layer on the image's grid, or null.
  [[nodiscard]] const std::shared_ptr<const Scan>& driven() const { return driven_; }

  /// Says what a view shows of a slice across `normal`. Speed and edges are computed only there.
  void look(int normal, const Region& visible);
  /// The voxels of a layer for that view, placed by their geometry. Empty while there are none.
  [[nodiscard]] Image shownImage(const Layer& layer, int normal) const;
  /// Whether speeds or edges are to come.
  [[nodiscard]] bool busy() const;

  Signal<> changed;       ///< The list, a look or the driver.
  Signal<> shownChanged;  ///< The same, or the result of shownImage().

 private:
  struct View {
    Region asked;
    std::int64_t request = 0;  ///< 0 once it is answered.
    Image image;
  };
  [[nodiscard]] View& viewOf(Layer::Kind kind, int normal) {
    return views_[kind == Layer::Kind::Edges][normal];
  }
  void announce();
  void outdate();
  void ask(const Layer& layer, int normal, const Region& region);
  void receive(int id, int normal, std::int64_t request, const Image& image);

  Session& session_;
  std::vector<Layer> layers_;
  int lastId_ = 0;
  int driver_ = 0;
  std::shared_ptr<const Scan> driven_;
  std::array<std::array<View, 3>, 2> views_;  ///< Of the speed and of the edges.
  std::int64_t asked_ = 0;
  std::int64_t shownRevision_ = -1;
  std::string edgesOf_;  ///< The source and filter that the edges' window was chosen for.
  std::vector<Connection> connections_;
};

/// Starts a job that reads an image and lays it over the open one. `chooseSeries` is as in OpenRequest.
void openLayer(Session& session, const std::filesystem::path& path, const ReadOptions& choice = {},
               const std::function<void(const std::vector<DicomSeries>&)>& chooseSeries = {});

/// The scan as a layer of that grid. Throws Error if it does not lie there; see alignedTo().
std::shared_ptr<const Scan> layerScan(const Scan& scan, const Geometry& grid);
/// A layer's scan resampled onto the grid.
std::shared_ptr<const Scan> placedScan(const Scan& scan, const Geometry& grid);

}  // namespace isofront
