#include "core/project/autosave.h"

#include <fmt/format.h>

#include <future>
#include <random>

#include "core/base/folders.h"

namespace isofront {
namespace {

std::filesystem::path lockPathOf(std::filesystem::path autosave) {
  return autosave.replace_extension(".lock");
}

std::optional<Recovery> claimRecovery(const std::filesystem::path& path) {
  const auto file = std::make_shared<AutosaveFile>(path);
  if (!file->held()) return std::nullopt;
  std::error_code gone;
  const auto savedAt = std::filesystem::last_write_time(path, gone);
  if (gone) {
    file->remove();
    return std::nullopt;
  }
  Recovery recovery{file, {}, std::chrono::file_clock::to_sys(savedAt)};
  try {
    recovery.image = readProject(path).work.image.path.filename().string();
  } catch (const Error&) {
    recovery.image.clear();  // Opening it will name the cause.
  }
  return recovery;
}

}  // namespace

AutosaveFile::AutosaveFile(std::filesystem::path path)
    : path_(std::move(path)), lock_(lockPathOf(path_), FileLock::Wait::No) {}

void AutosaveFile::remove() const {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
  std::filesystem::remove(lockPathOf(path_), ignored);
}

std::filesystem::path Autosave::usualFolder() {
  const std::filesystem::path state = userStateFolder();
  return state.empty() ? state : state / "recovery";
}

Autosave::Autosave(Session& session, Keeper& keeper, std::filesystem::path folder,
                   std::chrono::milliseconds interval)
    : session_(session), keeper_(keeper), folder_(std::move(folder)), interval_(interval) {
  following_ = keeper.changed.connect([this] { session_.dispatch([this] { tick(); }); });
  worker_.replace("clock", [this] {
    session_.dispatch([this] { tick(); });
    return interval_;
  });
}

Autosave::~Autosave() {
  std::promise<void> done;
  worker_.post([&done] { done.set_value(); });
  done.get_future().wait();
}

/// A process that was killed a moment ago may still hold its lock, so an empty search is made once more.
void Autosave::findRecoveries(std::function<void(const std::vector<Recovery>&)> found) {
  worker_.replace("search", [this, receiver = std::move(found), repeated = false]() mutable {
    std::vector<Recovery> recoveries;
    bool locked = false;
    try {
      std::error_code absent;
      for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder_, absent)) {
        // Hidden files are saves that were cut short.
        if (!isProjectFile(path) || path.filename().string().starts_with('.')) continue;
        const auto recovery = claimRecovery(path);
        if (recovery) recoveries.push_back(*recovery);
        locked = locked || !recovery;
      }
    } catch (const std::exception& failure) {
      session_.dispatch([this, cause = describeFailure(failure)] {
        session_.report({}, {"Cannot look for unsaved work. " + cause});
      });
    }
    if (locked && recoveries.empty() && !std::exchange(repeated, true)) return Worker::Again(interval_);
    std::ranges::sort(recoveries, std::greater(), &Recovery::savedAt);
    session_.dispatch([receiver, recoveries] { receiver(recoveries); });
    return Worker::Again();
  });
}

void Autosave::adopt(const Recovery& recovery) {
  copied_.emplace(session_).project.autosaveOf = keeper_.file();
  replaceFile(recovery.file);
}

void Autosave::discard(const Recovery& recovery) {
  worker_.post([file = recovery.file] { file->remove(); });
}

void Autosave::stop() {
  stopped_ = true;
  replaceFile(nullptr);
}

void Autosave::replaceFile(std::shared_ptr<AutosaveFile> file) {
  worker_.post([this, next = std::move(file)] {
    if (file_) file_->remove();
    file_ = next;
  });
}

/// Barriers, rulers and a list of names are not worth a question, but they took time too.
bool Autosave::worthKeeping() const {
  const Document& document = session_.document;
  if (!document.isOpen()) return false;
  const bool prepared = session_.segmenter.marks().barrier.insideCount() > 0 ||
                        !session_.measuring.rulers().empty() ||
                        (document.labels().labels().size() > 1 && !document.hasLabelledVoxels());
  return keeper_.hasUnsavedWork() || (prepared && keeper_.path().empty());
}

void Autosave::tick() {
  if (stopped_ || writing_) return;
  if (!worthKeeping()) {
    if (std::exchange(copied_, std::nullopt) || std::exchange(failing_, false)) replaceFile(nullptr);
    return;
  }
  Snapshot snapshot(session_);
  snapshot.project.autosaveOf = keeper_.file();
  if (copied_ && copied_->sameWork(snapshot) && copied_->project.autosaveOf == keeper_.file()) return;
  copied_ = snapshot;
  writing_ = true;
  worker_.post([this, snapshot] {
    std::string problem;
    try {
      write(snapshot);
    } catch (const std::exception& failure) {
      problem = describeFailure(failure);
    }
    session_.dispatch([this, problem] {
      writing_ = false;
      const bool told = std::exchange(failing_, !problem.empty());
      if (!failing_) return written();
      copied_.reset();
      if (!told) session_.report({}, {"Autosave has failed, so save your work yourself. " + problem});
    });
  });
}

void Autosave::write(const Snapshot& snapshot) {
  if (!file_) {
    if (folder_.empty()) throw Error("There is no home folder. Set XDG_STATE_HOME.");
    if (std::filesystem::create_directories(folder_))
      std::filesystem::permissions(folder_, std::filesystem::perms::owner_all);
    std::random_device random;
    file_ = std::make_shared<AutosaveFile>(
        folder_ / fmt::format("{:08x}{:08x}{}", random(), random(), Project::kSuffix));
  }
  snapshot.write(file_->path());
}

}  // namespace isofront
