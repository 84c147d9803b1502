#include "core/shapes/centreline/refine.h"

#include <algorithm>
#include <numbers>

#include "core/shapes/launch.h"

namespace isofront::shapes {
namespace {

/// Launches the kernels of sections.cl.
class Sections {
 public:
  Sections(Device& device, const DeviceImage& mask) : device_(device), mask_(mask) {
    std::vector<std::array<float, 2>> ring;
    for (int spoke = 0; spoke < spokes(); ++spoke) {
      const double angle = 2 * std::numbers::pi * spoke / spokes();
      ring.push_back({static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))});
    }
    ring_ = device.upload(ring);
  }

  template <class... Arguments>
  void launch(const std::string& name, std::size_t count, const Arguments&... arguments) const {
    const Geometry& grid = mask_.geometry;
    device_.kernel({{"shapes/sections.cl"}}, name)(
        itemEach(device_, static_cast<std::int64_t>(count), 1), mask_.buffer, packed(grid.size),
        Vector::of(grid.spacing).packed(grid.finestSpacing()), ring_, spokes(), arguments...);
  }

 private:
  [[nodiscard]] int spokes() const { return mask_.geometry.is2d() ? 2 : 16; }

  Device& device_;
  const DeviceImage& mask_;
  Buffer ring_;
};

/// A Gaussian of about `sigma` along the chain. Its two ends stay.
void smooth(std::vector<Knot>& knots, double sigma) {
  const double step = lengthOf(knots) / static_cast<double>(knots.size() - 1);
  const double width = std::min(sigma / step, static_cast<double>(knots.size()));
  for (int pass = 0; pass < 2 * width * width; ++pass) {
    Vector before = knots.front().position;
    for (std::size_t i = 1; i + 1 < knots.size(); ++i) {
      const Vector own = knots[i].position;
      knots[i].position = (before + own * 2 + knots[i + 1].position) * 0.25;
      before = own;
    }
  }
}

/// Near a tube's end the skeleton veers towards the rim. Removes that stretch from the back, though no more
/// than a third of the chain, and returns its length.
double trimEnd(std::vector<Knot>& knots, double voxel) {
  double cut = 0, arc = 0;
  std::size_t kept = knots.size();
  for (std::size_t last = knots.size() - 1; 3 * last > 2 * knots.size(); --last) {
    arc += (knots[last].position - knots[last - 1].position).length();
    if (arc <= 1.5 * knots[last - 1].radius + voxel) kept = last, cut = arc;
  }
  knots.resize(kept);
  return cut;
}

/// The direction in which the chain leaves its last knot, taken over `span`.
Vector headingOf(const std::vector<Knot>& knots, double span) {
  std::size_t from = knots.size() - 2;
  while (from > 0 && (knots.back().position - knots[from].position).length() < span) --from;
  return (knots.back().position - knots[from].position).unit();
}

/// Calls `visit(knots, number)` for each free end, with the chain turned so that this end is its back.
template <class Visit>
void forEachFreeEnd(std::vector<Chain>& chains, Visit visit) {
  std::size_t number = 0;
  for (Chain& chain : chains) {
    for (const int side : {1, 0}) {
      if (chain.degrees[side] == 1) visit(chain.knots, number++);
      std::ranges::reverse(chain.knots);
    }
  }
}

void centre(Device& device, const Sections& sections, std::vector<Chain>& chains, double voxel) {
  std::vector<Float4> knots, axes;
  for (const Chain& chain : chains) {
    const std::size_t last = chain.knots.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
      const Vector axis =
          chain.knots[std::min(i + 2, last)].position - chain.knots[i < 2 ? 0 : i - 2].position;
      const bool shared = (i == 0 && chain.degrees[0] > 1) || (i == last && chain.degrees[1] > 1);
      knots.push_back(chain.knots[i].position.packed(chain.knots[i].radius));
      axes.push_back((shared ? Vector() : axis.unit()).packed());
    }
  }
  const Buffer buffer = device.upload(knots);
  sections.launch("centreKnots", knots.size(), static_cast<float>(1.5 * voxel), device.upload(axes),
                  static_cast<int>(knots.size()), buffer);
  knots = buffer.read<Float4>(knots.size());
  const Float4* next = knots.data();
  for (Chain& chain : chains) {
    for (Knot& knot : chain.knots) {
      const Float4& found = *next++;
      knot = {{found[0], found[1], found[2]}, found[3]};
    }
  }
}

void extendEnds(Device& device, const Sections& sections, std::vector<Chain>& chains,
                const std::vector<double>& trimmed, double voxel) {
  if (trimmed.empty()) return;
  std::vector<Float4> ends, axes;
  forEachFreeEnd(chains, [&](const std::vector<Knot>& knots, std::size_t number) {
    const double radius = knots.back().radius;
    ends.push_back(knots.back().position.packed(radius));
    axes.push_back(headingOf(knots, radius + 2 * voxel).packed(trimmed[number] + 3 * radius + 2 * voxel));
  });
  const Buffer buffer = device.allocate(ends.size() * sizeof(float));
  sections.launch("measureEnds", ends.size(), device.upload(ends), device.upload(axes),
                  static_cast<int>(ends.size()), buffer);
  const std::vector<float> lengths = buffer.read<float>(ends.size());
  forEachFreeEnd(chains, [&](std::vector<Knot>& knots, std::size_t number) {
    if (!(lengths[number] > 0)) return;
    const Knot last = knots.back();
    const Vector way = Vector{axes[number][0], axes[number][1], axes[number][2]} * lengths[number];
    const double steps = std::ceil(lengths[number] / voxel);
    for (int step = 1; step <= steps; ++step)
      knots.push_back({last.position + way * (step / steps), last.radius});
  });
}

}  // namespace

void refineChains(Device& device, const DeviceImage& mask, std::vector<Chain>& chains) {
  if (chains.empty()) return;
  const double voxel = std::ranges::max(mask.geometry.spacing);
  const Sections sections(device, mask);
  std::vector<double> trimmed;
  forEachFreeEnd(chains,
                 [&](std::vector<Knot>& knots, std::size_t) { trimmed.push_back(trimEnd(knots, voxel)); });
  for (Chain& chain : chains)
    smooth(chain.knots, 1.5 * voxel + chain.knots[chain.knots.size() / 2].radius / 4);
  centre(device, sections, chains, voxel);
  for (Chain& chain : chains) smooth(chain.knots, 1.5 * voxel);
  extendEnds(device, sections, chains, trimmed, voxel);
}

}  // namespace isofront::shapes
