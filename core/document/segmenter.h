#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/document/compute_worker.h"
#include "core/document/document.h"
#include "core/document/solver_run.h"

namespace isofront {

enum class RunMode {
  Live,    ///< Every change solves again from the seeds, at full speed.
  Animate  ///< The front moves at a pace that can be watched, and changes act on it as it is.
};

/// The seeds and parameters that the user has set, and the front that follows from them. No call waits for
/// the solver.
class Segmenter {
 public:
  Segmenter(ComputeWorker& compute, Dispatch dispatch);

  /// The image that the solver sees. Seeds and parameters stay.
  void setImage(Image image);
  /// For a radar image, on which auto is the speckle model. It holds from the next setImage() on.
  void setRadarUnits(std::optional<SarUnits> units) { radarUnits_ = units; }

  /// The seeds and the box. Its masks and map are empty: see marks() and map().
  [[nodiscard]] const Setup& setup() const { return setup_; }
  /// Starts again from the new set-up. In Animate mode, a front whose seeds stay comes back to the same step.
  void setSetup(Setup setup) { setSteering(std::move(setup), marks_); }
  /// The same with the start and the barrier of `marks`.
  void setSteering(Setup setup, Marks marks);
  /// In Animate mode, the seed joins the moving front.
  void addSeed(const Seed& seed);
  void setBox(const std::optional<Region>& box);
  /// Whether there is a seed or a label to start from.
  [[nodiscard]] bool seeded() const { return !setup_.seeds.empty() || marks_.start.insideCount() > 0; }
  /// Removes the seeds of both kinds and the start. The box and the barriers stay.
  void clearSeeds();
  /// Removes all that belongs to an image.
  void reset();

  [[nodiscard]] const Marks& marks() const { return marks_; }
  /// Takes the label's voxels as they are now. Null removes the start.
  void startFrom(const Label* label);
  void setBarrier(SparseMask voxels) { setMark(marks_.barrier, std::move(voxels)); }
  void setLocked(SparseMask voxels) { setMark(marks_.locked, std::move(voxels)); }
  /// What the map model follows, on the image's grid. Null for the image itself.
  [[nodiscard]] const std::shared_ptr<const Scan>& map() const { return map_; }
  void setMap(std::shared_ptr<const Scan> map);

  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  void setParameters(Parameters parameters);
  /// Those that act, given the model and what the front starts from. The most used come first.
  [[nodiscard]] ParameterList actingParameters() const;
  [[nodiscard]] bool competing() const {
    return marks_.startLabel == 0 && parameters_.flag(setting::kCompete);
  }
  /// Unsets the parameters that are intensities, so that they are chosen from the next seeds.
  void forgetIntensities();
  /// The same for the next structure in this image, for which a preset's own intensities still hold.
  void forgetTuning();
  /// What the user has set, and for the rest what was chosen from the data for the latest front.
  [[nodiscard]] Parameters parametersInForce() const;

  /// Exactly what the solver is given.
  [[nodiscard]] Parameters solverParameters() const;
  /// Whether anything has acted on the moving front, so that a run from the seeds would give another one.
  [[nodiscard]] bool steered() const { return revision_ != restartedAt_; }

  /// Counts the changes of the set-up and the parameters.
  [[nodiscard]] std::int64_t revision() const { return revision_; }

  [[nodiscard]] RunMode mode() const { return mode_; }
  /// Starts again from the seeds.
  void setMode(RunMode mode);
  /// Whether an animation is moving.
  [[nodiscard]] bool playing() const { return mode_ == RunMode::Animate && !paused_ && busy(); }
  /// Enters Animate mode. A front that has stopped plays again from the seeds.
  void play();
  void pause();
  /// Pauses a moving front in either mode, and drops the calls that wait for it.
  void halt();
  void step();
  void rewind();
  /// Pauses at a step of the front's course, in Animate mode. A kept picture nearby shows at once, and the
  /// exact front follows. Playing goes on from there, with the present parameters.
  void seek(std::int64_t step);
  /// The step that was last sought, until the front is there; then the front's own.
  [[nodiscard]] std::int64_t place() const { return seeking_ || !front_ ? place_ : front_->status.steps; }
  [[nodiscard]] std::int64_t stepsPerFrame() const { return stepsPerFrame_; }
  void setStepsPerFrame(std::int64_t steps);

  /// The latest front; null without seeds or after a problem.
  [[nodiscard]] const std::shared_ptr<const Front>& front() const { return front_; }
  /// Whether further fronts are to come.
  [[nodiscard]] bool busy() const { return answered_ != asked_; }
  /// Why the latest request was refused; empty if it was not.
  [[nodiscard]] const std::string& problem() const { return problem_; }
  /// Calls `then` once front() is the result of all that was asked. An animation is paused for it.
  void whenAtRest(std::function<void()> then);
  /// Hands φ of the front at rest to `then`, or else the reason why there is none.
  void fetchPhi(std::function<void(const Image& phi, const std::string& problem)> then);

  /// For tasks of the device's thread: the speed within a region. Empty without a front.
  [[nodiscard]] std::function<Image(const Region&)> speedReader() const;

  Signal<> changed;       ///< Anything at all.
  Signal<> edited;        ///< The set-up or the parameters.
  Signal<> frontChanged;  ///< front().

 private:
  struct Reply {
    std::int64_t request = 0;
    std::shared_ptr<const Front> front;
    std::string problem;
    bool last = true;
  };
  void setMark(SparseMask& mark, SparseMask voxels);
  void restartEdited(bool inPlace = false);
  void restart(bool inPlace = false);
  void setPlace(std::int64_t step);
  void standBy();
  void ask();
  void receive(const Reply& reply);

  ComputeWorker& compute_;
  Dispatch dispatch_;
  std::shared_ptr<SolverRun> solver_ = std::make_shared<SolverRun>();  ///< For the device's thread only.

  Image image_;
  std::optional<SarUnits> radarUnits_;
  Setup setup_;
  Marks marks_;
  std::shared_ptr<const Scan> map_;
  Parameters parameters_;
  RunMode mode_ = RunMode::Live;
  bool paused_ = false;
  std::int64_t stepsPerFrame_ = 4;
  std::int64_t singleSteps_ = 0;
  std::int64_t seeks_ = 0;
  std::int64_t place_ = 0;
  bool seeking_ = false;
  std::int64_t run_ = 0;
  std::int64_t revision_ = 0;
  std::int64_t restartedAt_ = 0;  ///< The revision.

  /// Requests are numbered. Replies up to `discarded_` belong to an image or to seeds that are gone.
  std::int64_t asked_ = 0;
  std::int64_t answered_ = 0;
  std::int64_t discarded_ = 0;
  std::shared_ptr<const Front> front_;
  std::string problem_;
  std::vector<std::function<void()>> waiting_;
};

}  // namespace isofront
