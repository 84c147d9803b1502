#include "core/change/flicm.h"

#include <algorithm>

namespace isofront::change {
namespace {

constexpr float kMembershipTolerance = 0.001F;
constexpr std::size_t kMostIterations = 200;

class Memberships {
 public:
  Memberships(Job& job, const Field& field, double threshold)
      : job_(job),
        field_(field),
        launch_(overField(job, field.layout)),
        groups_(launch_.items[0] / launch_.group[0]),
        sums_(job.device.allocate(groups_ * sizeof(GroupSums))) {
    for (Buffer* buffer : {&current_, &next_}) {
      *buffer = job.device.allocate(field.layout.count() * sizeof(float));
      buffer->fill(0.0F);
    }
    kernel("splitAtThreshold")(launch_, field.layout, field.levels, static_cast<float>(threshold), current_);
  }

  void update(const std::array<float, 2>& centres) {
    kernel("updateMemberships")(launch_, field_.layout, field_.levels, centres, kMembershipTolerance,
                                current_, next_, sums_);
    std::swap(current_, next_);
  }

  /// Sets the centres that follow from the last update, and says whether it moved a membership.
  bool moveCentres(std::array<float, 2>& centres) const {
    std::array<double, 5> totals{};
    for (const GroupSums& sums : sums_.read<GroupSums>(groups_)) {
      for (std::size_t n = 0; n < totals.size(); ++n) totals[n] += sums[n];
    }
    for (const int k : {0, 1}) {
      if (totals[2 * k] > 0) centres[k] = static_cast<float>(totals[2 * k + 1] / totals[2 * k]);
    }
    return totals[4] > 0;
  }

  void replaceRatios() { kernel("signMemberships")(launch_, field_.layout, current_, field_.levels); }

 private:
  using GroupSums = std::array<float, 5>;

  Kernel kernel(const std::string& name) {
    return job_.device.kernel(fieldProgram(job_, {"change/flicm.cl"}), name);
  }

  Job& job_;
  const Field& field_;
  Launch launch_;
  std::size_t groups_;
  Buffer sums_;
  Buffer current_;
  Buffer next_;
};

}  // namespace

Clustering cluster(Job& job, const Field& field, const Progress& progress) {
  Histogram ratios;
  tally(job, field, {{}, {field.layout.width, field.layout.height, 1}}, ratios);
  const Split split = splitInTwo(ratios.folded(0), 0);
  Clustering clustering{.threshold = split.threshold};
  Memberships memberships(job, field, split.threshold);
  std::array centres{static_cast<float>(split.lowMean), static_cast<float>(split.highMean)};
  // Where all ratios are equal there is one class.
  for (bool moved = centres[0] < centres[1]; moved && clustering.centres.size() < kMostIterations;) {
    clustering.centres.push_back(centres);
    memberships.update(centres);
    moved = memberships.moveCentres(centres);
    progress.report(1 - 20.0 / static_cast<double>(20 + clustering.centres.size()));
  }
  memberships.replaceRatios();
  return clustering;
}

void repeatClustering(Job& job, const Field& field, const Clustering& clustering, std::size_t reach) {
  Memberships memberships(job, field, clustering.threshold);
  for (const auto& centres : std::span(clustering.centres).last(std::min(reach, clustering.centres.size())))
    memberships.update(centres);
  memberships.replaceRatios();
}

}  // namespace isofront::change
