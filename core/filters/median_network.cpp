// Two windows, one below the other, share all but one layer (a row, or in 3D that row of each slice). Each
// layer is sorted and the shared ones are merged once, with Batcher's odd-even merge. Each median is then
// picked from the shared list and the window's own layer. Comparisons that neither median depends on are left
// out.

#include "core/filters/median_network.h"

#include <fmt/format.h>

#include <array>
#include <vector>

namespace isofront {
namespace {

/// Values in ascending order, as the numbers of the steps that compute them.
using Wires = std::vector<int>;

class NetworkBuilder {
 public:
  int read(int dx, int dy, int dz) { return add({fmt::format("V({},{},{})", dx, dy, dz)}); }

  Wires merge(const Wires& a, const Wires& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    if (a.size() == 1 && b.size() == 1) return {lesser(a[0], b[0]), greater(a[0], b[0])};
    const Wires even = merge(alternate(a, 0), alternate(b, 0)), odd = merge(alternate(a, 1), alternate(b, 1));
    Wires merged{even[0]};
    for (std::size_t i = 0; i < odd.size() || i + 1 < even.size(); ++i) {
      if (i < odd.size() && i + 1 < even.size()) {
        merged.push_back(lesser(odd[i], even[i + 1]));
        merged.push_back(greater(odd[i], even[i + 1]));
      } else {
        merged.push_back(i < odd.size() ? odd[i] : even[i + 1]);
      }
    }
    return merged;
  }

  Wires mergeAll(const std::vector<Wires>& lists) {
    if (lists.size() == 1) return lists[0];
    const auto middle = lists.begin() + std::ssize(lists) / 2;
    const Wires first = mergeAll({lists.begin(), middle});
    return merge(first, mergeAll({middle, lists.end()}));
  }

  /// The median of both lists: the least, over each way to take half from their fronts, of the largest taken.
  int median(const Wires& longer, const Wires& shorter) {
    const std::size_t rank = (longer.size() + shorter.size()) / 2;
    int least = longer[rank];
    for (std::size_t i = 0; i < shorter.size(); ++i)
      least = lesser(least, greater(shorter[i], longer[rank - 1 - i]));
    return least;
  }

  [[nodiscard]] MedianNetwork finish(const Wires& results) const {
    std::vector<bool> needed(steps_.size());
    for (const int result : results) needed[result] = true;
    for (std::size_t i = steps_.size(); i-- > 0;) {
      if (needed[i] && steps_[i].first >= 0) needed[steps_[i].first] = needed[steps_[i].second] = true;
    }
    MedianNetwork network;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (!needed[i]) continue;
      network.code += fmt::format("floatv v{}={};", i, steps_[i].code);
      ++network.operations;
    }
    for (std::size_t row = 0; row < results.size(); ++row)
      network.code += fmt::format("results[{}]=v{};", row, results[row]);
    return network;
  }

 private:
  struct Step {
    std::string code;
    int first = -1;
    int second = -1;
  };

  int add(Step step) {
    steps_.push_back(std::move(step));
    return static_cast<int>(steps_.size()) - 1;
  }
  int lesser(int a, int b) { return add({fmt::format("lesser(v{},v{})", a, b), a, b}); }
  int greater(int a, int b) { return add({fmt::format("greater(v{},v{})", a, b), a, b}); }
  static Wires alternate(const Wires& wires, std::size_t first) {
    Wires taken;
    for (std::size_t i = first; i < wires.size(); i += 2) taken.push_back(wires[i]);
    return taken;
  }

  std::vector<Step> steps_;
};

MedianNetwork buildNetwork(int reach, int reachZ) {
  NetworkBuilder builder;
  const auto sortedLayer = [&](int dy) {
    std::vector<Wires> voxels;
    for (int dz = -reachZ; dz <= reachZ; ++dz) {
      for (int dx = -reach; dx <= reach; ++dx) voxels.push_back({builder.read(dx, dy, dz)});
    }
    return builder.mergeAll(voxels);
  };
  std::vector<Wires> layers;
  for (int dy = 1 - reach; dy <= reach; ++dy) layers.push_back(sortedLayer(dy));
  const Wires shared = builder.mergeAll(layers);
  return builder.finish(
      {builder.median(shared, sortedLayer(-reach)), builder.median(shared, sortedLayer(reach + 1))});
}

}  // namespace

const MedianNetwork& medianNetwork(int reach, bool volume) {
  static const std::array networks = {buildNetwork(1, 0), buildNetwork(1, 1), buildNetwork(2, 0),
                                      buildNetwork(2, 2)};
  return networks.at(2 * (reach - 1) + (volume ? 1 : 0));
}

}  // namespace isofront
