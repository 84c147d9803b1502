#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/compute/device.h"
#include "core/image/front_snapshot.h"
#include "core/levelset/settings.h"
#include "core/levelset/setup.h"

namespace isofront {

enum class RunState { Running, Settled, TimeReached };

struct SolverStatus {
  RunState state = RunState::Running;
  std::int64_t steps = 0;
  double time = 0;
  double timeStep = 0;      ///< The latest one.
  std::int64_t voxels = 0;  ///< Inside the front.
  std::int64_t tileUpdates = 0;
};

/// Moves a front over one image: φ_t = −P |∇φ| + c Z κ |∇φ| − A·∇φ, with φ negative inside.
///
/// The result depends only on the image, the set-up, the parameters and the device, not on how the steps are
/// divided among calls. Wrong seeds or parameters throw UsageError and change nothing.
class Solver {
 public:
  /// The device must outlive the solver.
  Solver(Device& device, const Image& image);
  /// Up to four channels on one grid. The region and local models use them all, and the others the first.
  Solver(Device& device, const std::vector<Image>& channels);
  ~Solver();
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// Begins a run at time 0. It is cheap to call again.
  void start(const Setup& setup, const Parameters& parameters);
  /// Changes the parameters of the moving front and wakes all of it, also after it has stopped.
  void setParameters(const Parameters& parameters);
  /// Adds seeds to the moving front.
  void addSeeds(const std::vector<Seed>& seeds);

  /// Takes `steps` steps, or fewer if the run stops, and waits for them. In 2D a GPU takes four at a time.
  SolverStatus advance(std::int64_t steps);
  /// Advances until the run stops. After Cancelled, it can go on.
  SolverStatus run(const Progress& progress = {});

  [[nodiscard]] const SolverStatus& status() const;
  /// The parameters in force, with every value that was chosen from the data filled in.
  [[nodiscard]] const Parameters& parameters() const;
  /// What the user should know about the present result, such as why it is empty.
  [[nodiscard]] Warnings warnings();

  /// The front now. Only the tiles that changed since the last snapshot leave the device.
  [[nodiscard]] FrontSnapshot snapshot();
  /// 1 inside and 0 outside.
  [[nodiscard]] Mask mask();
  /// With competing fronts, the label of each voxel inside: uint8, or uint16 above 255. Otherwise the mask.
  [[nodiscard]] Image labels();
  /// φ as float32: the signed distance near the front, clipped further away.
  [[nodiscard]] Image phi();
  /// P, or g for the edge model, within a region: float32, and −1 where the front is kept out.
  [[nodiscard]] Image speed(const Region& region);

  /// Reads the whole field and describes what is wrong with it: values that are not finite or beyond the
  /// band, a gradient far from 1, or slots, lists and counts that disagree. Empty for a sound field.
  [[nodiscard]] std::vector<std::string> brokenInvariants();

 private:
  struct Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace isofront
