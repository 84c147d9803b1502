#pragma once

#include <cstdint>
#include <vector>

#include "core/levelset/auto/relief.h"

namespace isofront::levelset {

/// The watershed of a relief: a lobe for each summit, and the passes between lobes.
class Lobes {
 public:
  /// For each lobe, 1 if it belongs to the structure.
  using Choice = std::vector<std::uint8_t>;

  Lobes(const Relief& relief, const std::vector<Seed>& seeds, const Mask& start);

  /// The lobes that are joined to the seeds', or to summits in the start mask, by passes of at least `neck`
  /// times the lower side's height. Passes below `twig` times the higher side's height are closed even to
  /// lobes that only taper away.
  [[nodiscard]] Choice choose(double neck, double twig) const;

  /// A choice's surface, in faces of the finest cell.
  struct Surface {
    double edge = 0;                ///< Against voxels beyond the window.
    double cut = 0;                 ///< Against other lobes.
    std::array<double, 6> sides{};  ///< Against the crop's low and high side along each axis.
  };
  [[nodiscard]] Surface surfaceOf(const Choice& choice) const;
  /// For each cell, 1 if its lobe is chosen.
  [[nodiscard]] std::vector<std::uint8_t> cellsOf(const Choice& choice) const;

 private:
  struct Lobe {
    float summit = 0;
    float weight = 0;  ///< The sum of its heights,
    float tone = 0;    ///< and of its tones times those.
    float edge = 0;
    bool seeded = false;  ///< By the start mask.
  };
  struct Click {
    std::int32_t lobe;
    std::uint16_t height;
  };
  /// A face between two lobes.
  struct Pass {
    std::int32_t first, second;
    std::uint16_t height, axis;
  };
  /// A face on the crop's side.
  struct Exit {
    std::int32_t lobe, side;
  };

  void flood(const Relief& relief, const Mask& start);
  void findExits(const Geometry& grid);

  std::array<float, 3> areas_{};      ///< Of a face across each axis.
  std::vector<std::int32_t> lobeOf_;  ///< For each cell. Lobe 0 is everything of height 0.
  std::vector<Lobe> lobes_;
  std::vector<Pass> passes_;  ///< The highest first.
  std::vector<Exit> exits_;
  std::vector<Click> clicks_;  ///< One for each seed, in order.
};

/// A step to a cell that shares a face.
struct Neighbour {
  std::int32_t offset;
  std::uint16_t axis;
};
std::vector<Neighbour> neighboursIn(const Geometry& grid);

}  // namespace isofront::levelset
