#include "core/project/keeper.h"

#include <fmt/format.h>

#include "core/document/opening.h"
#include "core/project/restoring.h"

namespace isofront {
namespace {

std::string recoveryNotice(const ProjectFile& file) {
  if (file.path.empty()) return "The work is back. Save it as a project to keep it.";
  return fmt::format("The work is back. Save Project keeps it in {}.", file.path.filename().string());
}

}  // namespace

Keeper::Keeper(Session& session) : session_(session) {
  forgetting_ = session.began.connect([this] {
    ++images_;
    file_ = {};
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
      const FileTime writtenAt = std::filesystem::last_write_time(request.path, absent);
      LoadedProject project = loadProject(request.path, request.image, session_.compute, progress);
      ProjectFile file =
          request.recovered
              ? project.project.autosaveOf
              : ProjectFile{std::filesystem::absolute(request.path).lexically_normal(), writtenAt};
      if (!std::filesystem::is_regular_file(file.path, absent)) file = {};
      return [this, request, guard, file, loaded = std::move(project)] {
        guard();
        restoreProject(session_, loaded);
        file_ = file;
        writtenAt_ = std::make_shared<FileTime>(file.writtenAt);
        if (!file.path.empty()) {
          saved_.emplace(session_);
          // The file lacks recovered work, and the image's new place.
          if (request.recovered || !request.image.empty()) saved_->project.work.image = {};
        }
        session_.report(request.recovered ? recoveryNotice(file) : "", loaded.warnings);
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
    return [=, this, time = *writtenAt] {
      if (image == images_) {
        file_ = {std::filesystem::absolute(target).lexically_normal(), time};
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
