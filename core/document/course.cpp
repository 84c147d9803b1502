#include "core/document/course.h"

#include <algorithm>

namespace isofront {
namespace {

constexpr std::size_t kMostMoments = 600;

std::int64_t stepOf(const Course::Moment& moment) {
  return moment.status.steps;
}

}  // namespace

const Course::Moment* Course::pictureNearest(std::int64_t step) const {
  const Moment* nearest = nullptr;
  for (const Moment& moment : moments_) {
    if (moment.picture && (!nearest || std::abs(stepOf(moment) - step) < std::abs(stepOf(*nearest) - step)))
      nearest = &moment;
  }
  return nearest;
}

bool Course::lacksPicture(std::int64_t step) const {
  const Moment* nearest = pictureNearest(step);
  return !nearest || std::abs(stepOf(*nearest) - step) > 2 + step / 12;
}

void Course::note(const SolverStatus& status, const FrontSnapshot* picture) {
  auto moment = std::ranges::lower_bound(moments_, status.steps, {}, stepOf);
  if (moment == moments_.end() || stepOf(*moment) != status.steps) moment = moments_.insert(moment, {status});
  const bool kept = picture && lacksPicture(status.steps);
  if (kept) moment->picture = std::make_shared<FrontSnapshot>(*picture);
  if (kept || moments_.size() > kMostMoments) thinOut();
}

void Course::cutFrom(std::int64_t step) {
  moments_.erase(std::ranges::lower_bound(moments_, step, {}, stepOf), moments_.end());
}

/// A picture shares the blocks that did not change with the one before.
std::size_t Course::pictureBytes() const {
  std::size_t bytes = 0;
  const FrontSnapshot* before = nullptr;
  for (const Moment& moment : moments_) {
    if (!moment.picture) continue;
    const auto& blocks = moment.picture->blocks();
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      if (blocks[block] && (!before || before->blocks()[block] != blocks[block]))
        bytes += blocks[block]->values.size();
    }
    before = moment.picture.get();
  }
  return bytes;
}

void Course::thinOut() {
  constexpr std::size_t kMostBytes = 160 << 20;
  if (moments_.size() > kMostMoments) {
    const std::int64_t gap = 1 + 2 * lastStep() / static_cast<std::int64_t>(kMostMoments);
    std::vector<Moment> kept;
    for (const Moment& moment : moments_) {
      if (kept.empty() || moment.picture || &moment == &moments_.back() ||
          stepOf(moment) - stepOf(kept.back()) >= gap) {
        kept.push_back(moment);
      }
    }
    moments_ = std::move(kept);
  }
  if (pictureBytes() <= kMostBytes) return;
  int pictures = 0;
  for (Moment& moment : moments_) {
    pictures += moment.picture ? 1 : 0;
    if (pictures % 2 == 1) moment.picture.reset();
  }
}

}  // namespace isofront
