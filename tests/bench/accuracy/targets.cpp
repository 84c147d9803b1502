#include "tests/bench/accuracy/targets.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "core/compute/components.h"
#include "core/compute/distance.h"
#include "core/io/medical/read.h"
#include "core/levelset/setup.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

constexpr std::int64_t kFewestVoxels = 1000;

struct Listing {
  std::string name;
  std::filesystem::path folder;
  Image image;
  Image labels;
  int label = 0;
  Index seed;
};

std::vector<Listing> readListings() {
  const std::filesystem::path root = dataFolder() / "medical";
  const auto cases = nlohmann::json::parse(std::ifstream(root / "cases.json"));
  std::vector<Listing> listings;
  for (const auto& entry : cases.at("cases")) {
    const std::filesystem::path folder = entry.at("case").get<std::string>();
    for (const auto& target : entry.at("targets")) {
      if (target.at("labels").is_null() || target.at("seed").size() != 3) continue;
      const auto read = [&](const char* key) {
        return readImage(root / folder / target.at(key).get<std::string>()).image;
      };
      const Image image = read("image");
      listings.push_back({target.at("name"),
                          folder,
                          image,
                          read("labels").withGeometry(image.geometry()),
                          target.at("label_values").at(0),
                          {target.at("seed").get<Size>()}});
    }
  }
  return listings;
}

Mask maskOf(const Image& labels, int label) {
  Mask mask(labels.geometry());
  labels.visit([&](auto values) {
    std::ranges::transform(values, mask.voxels().begin(), [&](double value) { return value == label; });
  });
  return mask;
}

/// Calls `visit(voxel, depth)` within the mask's bounds.
void forEachDepth(Device& device, const Mask& mask, const std::function<void(const Index&, double)>& visit) {
  const Region bounds = boundsOf(mask);
  Geometry padded = mask.geometry().cropped(bounds);
  for (std::int64_t& size : padded.size) size += 2;
  const auto voxelOf = [&](const Index& at) {
    return Index{at[0] + bounds.begin[0] - 1, at[1] + bounds.begin[1] - 1, at[2] + bounds.begin[2] - 1};
  };
  const Mask inner = makeMask(
      padded, [&](const Index& at) { return bounds.contains(voxelOf(at)) && mask.inside(voxelOf(at)); });
  const Image depths =
      download(distanceTransform(device, upload(device, inner.image()), DistanceTo::Outside));
  const auto values = depths.voxels<float>();
  forEachVoxel(padded.region(), [&](const Index& at) { visit(voxelOf(at), values[padded.offset(at)]); });
}

}  // namespace

Piece largestPiece(Device& device, const Mask& mask) {
  const Components pieces = connectedComponents(device, upload(device, mask.image()), Connectivity::Faces);
  if (pieces.count == 0) return {};
  const auto sizes = componentSizes(device, pieces);
  const auto largest = std::ranges::max_element(sizes);
  return {maskOf(download(pieces.labels), static_cast<int>(largest - sizes.begin()) + 1), *largest};
}

Index deepestVoxel(Device& device, const Mask& mask) {
  Index deepest;
  double greatest = 0;
  forEachDepth(device, mask, [&](const Index& voxel, double depth) {
    if (depth > greatest) deepest = voxel;
    greatest = std::max(greatest, depth);
  });
  return deepest;
}

std::vector<Target> listedTargets(Device& device) {
  std::vector<Target> targets;
  for (const Listing& listing : readListings()) {
    const DeviceImage labelled = upload(device, maskOf(listing.labels, listing.label).image());
    const Image pieces = download(connectedComponents(device, labelled, Connectivity::Faces).labels);
    targets.push_back({listing.name, listing.image, maskOf(pieces, static_cast<int>(pieces.at(listing.seed))),
                       listing.seed});
  }
  return targets;
}

std::vector<Target> movedTargets(Device& device) {
  std::vector<Target> targets;
  std::mt19937 random(1);
  for (Target target : listedTargets(device)) {
    double greatest = 0;
    forEachDepth(device, target.truth,
                 [&](const Index&, double depth) { greatest = std::max(greatest, depth); });
    std::vector<Index> deep;
    forEachDepth(device, target.truth, [&](const Index& voxel, double depth) {
      if (depth >= greatest / 2) deep.push_back(voxel);
    });
    for (int copy = 0; copy < 2; ++copy) {
      target.seed = deep[random() % deep.size()];
      targets.push_back(target);
    }
  }
  return targets;
}

std::vector<Target> otherTargets(Device& device) {
  const std::vector<Listing> listings = readListings();
  std::set<std::pair<std::filesystem::path, int>> taken;
  for (const Listing& listing : listings) taken.emplace(listing.folder, listing.label);
  std::vector<Target> targets;
  for (const Listing& listing : listings) {
    std::map<int, std::int64_t> counts;
    listing.labels.visit([&](auto values) {
      for (const double value : values) {
        if (value != 0) ++counts[static_cast<int>(value)];
      }
    });
    for (const auto& [label, count] : counts) {
      if (count < kFewestVoxels || !taken.emplace(listing.folder, label).second) continue;
      const Piece piece = largestPiece(device, maskOf(listing.labels, label));
      if (piece.voxels < kFewestVoxels) continue;
      targets.push_back({listing.folder.string() + " " + std::to_string(label), listing.image, piece.mask,
                         deepestVoxel(device, piece.mask)});
    }
  }
  return targets;
}

}  // namespace isofront::test
