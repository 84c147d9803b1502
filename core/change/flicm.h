#pragma once

#include <span>
#include <vector>

#include "core/base/progress.h"
#include "core/change/field.h"

namespace isofront::change {

/// How a clustering went: Otsu's threshold, which gave the first memberships, and the centres of the
/// unchanged and the changed class in each iteration.
struct Clustering {
  double threshold = 0;
  std::vector<std::array<float, 2>> centres;
};

/// Clusters the magnitudes of the ratios by FLICM until no membership moves by 0.001. Each ratio is replaced
/// by its membership of the changed class, with its sign.
Clustering cluster(Job& job, const Field& field, const Progress& progress);

/// Does the same to a tile of a scene, with the centres that the scene gave in its last `reach` iterations. A
/// membership thus depends on the pixels within `reach`.
void repeatClustering(Job& job, const Field& field, const Clustering& clustering, std::size_t reach);

}  // namespace isofront::change
