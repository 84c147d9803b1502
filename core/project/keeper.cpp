#include "core/project/keeper.h"

#include <fmt/format.h>

#include "core/document/opening.h"
#include "core/project/restoring.h"

namespace isofront {

Keeper::Keeper(Session& session) : session_(session) {
  forgetting_ = session.began.connect([this] {
    ++images_;
    path_.clear();
    saved_.reset();
    changed();
  });
}

bool Keeper::hasUnsavedWork() const {
  return saved_ ? !Snapshot(session_).sameWork(*saved_) : session_.hasUnsavedWork();
}

void Keeper::open(const ProjectRequest& request) {
  const auto work = [this, request,
                     guard = guardLaterEdits(session_.document)](const Progress& progress) -> Jobs::Finish {
    try {
      std::error_code absent;
      const auto writtenAt =
          std::make_shared<FileTime>(std::filesystem::last_write_time(request.path, absent));
      return [this, request, guard, writtenAt,
              loaded = loadProject(request.path, request.image, session_.compute, progress)] {
        guard();
        restoreProject(session_, loaded);
        if (!request.recovered) {
          path_ = std::filesystem::absolute(request.path).lexically_normal();
          writtenAt_ = writtenAt;
          saved_.emplace(session_);
          if (!request.image.empty()) saved_->project.work.image = {};  // The file lacks the new place.
        }
        session_.report(request.recovered ? "The work is back. Save it as a project to keep it." : "",
                        loaded.warnings);
        changed();
        if (request.opened) request.opened();
      };
    } catch (const ImageNotFound& failure) {
      if (!request.locate) throw;
      return [request, reason = std::string(failure.what())] { request.locate(reason); };
    }
  };
  session_.jobs.start(request.recovered ? "Recovering" : "Opening " + request.path.filename().string(), work);
}

void Keeper::write(const std::filesystem::path& target, bool guarded, std::function<void()> saved) {
  const std::string name = target.filename().string();
  const auto work = [=, this, snapshot = Snapshot(session_), inputs = session_.inputFiles(), image = images_,
                     writtenAt = guarded ? writtenAt_ : std::make_shared<FileTime>(),
                     then = std::move(saved)](const Progress&) {
    requireSuffix(target, {Project::kSuffix});
    checkOutput(target, inputs);
    if (guarded && std::filesystem::exists(target) &&
        std::filesystem::last_write_time(target) != *writtenAt) {
      throw Error(fmt::format(
          "{} was not saved, because another window or program has changed it. Use Save Project As.", name));
    }
    snapshot.write(target);
    *writtenAt = std::filesystem::last_write_time(target);
    return [=, this] {
      if (image == images_) {
        path_ = std::filesystem::absolute(target).lexically_normal();
        writtenAt_ = writtenAt;
        saved_ = snapshot;
        changed();
      }
      session_.report(
          fmt::format("Saved the project as {}.{}", name,
                      snapshot.steeredFront
                          ? " It holds the front as a label, because the seeds alone would not give it again."
                          : ""));
      if (then) then();
    };
  };
  session_.jobs.start("Saving " + name, work);
}

}  // namespace isofront
