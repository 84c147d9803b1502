#pragma once

#include <fstream>
#include <sstream>

#include "core/project/keeper.h"
#include "core/project/recipes.h"
#include "tests/document/phantom_session.h"

namespace isofront::test {

inline std::string contentsOf(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

inline void putText(const std::filesystem::path& file, const std::string& text) {
  std::ofstream(file, std::ios::binary) << text;
}

/// The two balls, with a project and a recipe to keep.
struct KeptSession : PhantomSession {
  /// Lays a coarser, upright image over the balls, in which only the dim one is hot, and returns its id.
  int addUptake() {
    const Point hot = grid.toPoint(toContinuous(kDim));
    const Geometry coarse{{20, 20, 20}, {2, 2, 2}, {hot[0] - 19, hot[1] - 19, hot[2] - 19}};
    writeImage(folder / "uptake.nii.gz", makeImage(coarse, PixelType::Float32, [&](const Index& at) {
                 return 20 - distance(coarse, toContinuous(at), {9.5, 9.5, 9.5});
               }));
    openLayer(session, folder / "uptake.nii.gz");
    settle();
    REQUIRE_FALSE(session.layers.all().empty());
    return session.layers.all().back().id;
  }
  void paint(std::int32_t value, const Index& centre) {
    LabelSet labels = session.document.labels();
    labels.put({LabelStyle::standard(value), SparseMask(ball(centre))});
    session.document.editLabels("Paint", labels);
  }
  void open(const std::filesystem::path& project) {
    keeper.open({project});
    settle();
  }
  [[nodiscard]] SparseMask frontVoxels() const {
    REQUIRE(segmenter.front());
    return SparseMask(segmenter.front()->snapshot.toMask());
  }
  [[nodiscard]] std::string lastNotice() const { return notices.empty() ? "" : notices.back().text; }

  Keeper keeper{session};
  RecipeKeeper recipes{session};
};

}  // namespace isofront::test
