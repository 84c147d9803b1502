#include "core/levelset/auto/contest.h"

#include <functional>
#include <queue>

#include "core/levelset/auto/lobes.h"

namespace isofront::levelset {
namespace {

/// A correction trims a result that is mostly right, so the outside travels more slowly,
constexpr float kOutsideSlowness = 2;
/// and an inside seed near the surface hurries up to the middle of its lobe.
constexpr float kClimbSlowness = 0.2F;

enum Claim : std::uint8_t { Lost, Open, Held };

struct Arrival {
  float time;
  std::int32_t cell;
  Claim claim;

  bool operator>(const Arrival& other) const { return time > other.time; }
};

}  // namespace

void yieldToOutside(const Relief& relief, const std::vector<Seed>& inside, const std::vector<Seed>& outside,
                    std::vector<std::uint8_t>& kept) {
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> queue;
  std::int64_t rivals = 0;  // The outside's arrivals in the queue. Without any, the rest is inside.
  const auto claim = [&](const Arrival& arrival) {
    if (kept[arrival.cell] != Open) return;
    kept[arrival.cell] = arrival.claim;
    rivals += arrival.claim == Lost ? 1 : 0;
    queue.push(arrival);
  };
  for (const std::int32_t cell : relief.offsetsOf(outside)) claim({0, cell, Lost});
  for (const std::int32_t cell : relief.offsetsOf(inside)) claim({0, cell, Held});

  const Geometry& grid = relief.grid();
  const auto spots = relief.spots();
  const std::vector<Neighbour> neighbours = neighboursIn(grid);
  while (rivals > 0) {
    const Arrival from = queue.top();
    queue.pop();
    rivals -= from.claim == Lost ? 1 : 0;
    for (const Neighbour& step : neighbours) {
      const std::int32_t cell = from.cell + step.offset;
      if (kept[cell] != Open) continue;
      const auto height =
          static_cast<float>(spots[cell].height > 0 ? spots[cell].height : Spot::kHeightSteps);
      const bool climbs = height > static_cast<float>(spots[from.cell].height);
      const float slowness = from.claim == Lost ? kOutsideSlowness : climbs ? kClimbSlowness : 1;
      const auto length = static_cast<float>(grid.spacing[step.axis]);
      claim({from.time + slowness * length / (height * height * height), cell, from.claim});
    }
  }
}

}  // namespace isofront::levelset
