#pragma once

#include <atomic>

#include "core/document/session.h"
#include "core/io/scenes/limits.h"
#include "core/io/scenes/results.h"
#include "core/io/scenes/scene_files.h"

namespace isofront {

/// What an analysis is given, on the jobs' thread.
struct MappingJob {
  std::shared_ptr<const Scan> scan;
  /// The open band at full size, even where the views show an overview. The result lies on its grid.
  ScenePointer scene;
  LimitsRequest request;
  ResultLimits limits;  ///< For limitedScene(). They are applied to the result afterwards.
  Progress progress;
  Warnings warnings;
  Paths files;  ///< All that was read, which saving must not replace.
  /// Runs a task on the device's thread, waits for it, and throws what it throws.
  std::function<void(const std::function<void(Device&)>&)> onDevice;
};

/// A finished map. It never changes.
struct SceneMap {
  std::string name;  ///< Such as "water": a part of a file's name.
  ClassMap map;
  SceneInfo scene;
  std::vector<ClassSize> sizes;
  std::int64_t step = 1;  ///< Its pixels along one side of a pixel of the open image.
  Paths files;
};

/// The map of water or change that lies over the open scene, and the limits of such maps. No call waits.
class Mapping : public std::enable_shared_from_this<Mapping> {
 public:
  using Analysis = std::function<ClassMap(MappingJob&)>;

  /// The session must outlive it.
  explicit Mapping(Session& session);

  /// Starts a job whose map replaces the result. It may be called for each move of a slider: only the latest
  /// request waits, and a large scene's running one is cancelled. `finished` is called on the session's
  /// thread after success.
  void run(std::string name, Analysis analysis, std::function<void()> finished = {});
  /// The name of what was last run; empty after clear(), and for another image.
  [[nodiscard]] const std::string& subject() const { return request_.name; }
  [[nodiscard]] bool busy() const { return running_ != nullptr; }
  void clear();

  [[nodiscard]] const LimitsRequest& limits() const { return limits_; }
  /// Runs the latest analysis again.
  void setLimits(LimitsRequest limits);

  /// Null where there is none.
  [[nodiscard]] const std::shared_ptr<const SceneMap>& result() const { return result_; }
  /// Starts a job that writes it at full size. See writeMap().
  void save(const std::filesystem::path& target);
  /// Makes a label of each class, to be edited or to start the level set. Not for an overview.
  void accept();

  Signal<> changed;

 private:
  struct Request {
    std::string name;
    Analysis analysis;
    std::function<void()> finished;
  };
  void start();
  void receive(const std::shared_ptr<const SceneMap>& map, const Warnings& warnings);

  Session& session_;
  LimitsRequest limits_;
  Request request_;
  bool again_ = false;
  /// Set to stop the running job and to disown its result.
  std::shared_ptr<std::atomic<bool>> running_;
  std::shared_ptr<const SceneMap> result_;
  Warnings told_;
  std::vector<Connection> connections_;
};

}  // namespace isofront
