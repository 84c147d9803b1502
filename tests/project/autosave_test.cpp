#include "core/project/autosave.h"

#include "tests/project/kept_session.h"

namespace isofront::test {
namespace {

struct AutosavedSession : KeptSession {
  explicit AutosavedSession(const std::filesystem::path& shared)
      : autosave(session, keeper, shared, std::chrono::milliseconds(10)) {}

  void paintAndWait(const Index& centre) {
    bool written = false;
    const Connection waiting = autosave.written.connect([&] { written = true; });
    paint(1, centre);
    loop.runUntil([&] { return written; });
  }
  std::vector<Recovery> recoveries() {
    std::optional<std::vector<Recovery>> found;
    autosave.findRecoveries([&](const std::vector<Recovery>& all) { found = all; });
    loop.runUntil([&] { return found.has_value(); });
    return found.value();
  }

  Autosave autosave;
};

}  // namespace

TEST_CASE("Only the autosaves of sessions that have ended are offered, and to one session at a time") {
  const ScratchFolder shared;
  auto first = std::make_unique<AutosavedSession>(shared.path());
  AutosavedSession second(shared.path());
  AutosavedSession third(shared.path());
  first->paintAndWait(KeptSession::kDim);
  second.paintAndWait(KeptSession::kBright);
  CHECK(third.recoveries().empty());

  const std::filesystem::path image = third.folder / "balls.nii.gz";
  first.reset();
  const std::vector<Recovery> found = third.recoveries();
  REQUIRE(found.size() == 1);
  CHECK(found[0].image == "balls.nii.gz");
  CHECK(second.recoveries().empty());
  third.keeper.open({.path = found[0].file->path(), .image = image, .recovered = true, .opened = [&] {
                       third.autosave.adopt(found[0]);
                     }});
  third.settle();
  CHECK(third.session.document.labels().at(1).voxels == SparseMask(third.ball(KeptSession::kDim)));
  CHECK(third.keeper.hasUnsavedWork());
  CHECK(third.keeper.path().empty());
  CHECK(std::filesystem::exists(found[0].file->path()));

  third.keeper.saveAs(third.folder / "work.isofront");
  second.autosave.stop();
  third.loop.runUntil([&] { return std::filesystem::is_empty(shared.path()); });
}

TEST_CASE("Recovered work is saved to its project, unless that has changed or gone since") {
  const std::string fate = GENERATE("kept", "changed", "gone");
  CAPTURE(fate);
  const ScratchFolder shared;
  AutosavedSession later(shared.path());
  const std::filesystem::path project = later.folder / "work.isofront";
  {
    AutosavedSession killed(shared.path());
    killed.keeper.saveAs(project);
    killed.settle();
    killed.paintAndWait(KeptSession::kDim);
  }
  if (fate == "gone") std::filesystem::remove(project);
  if (fate == "changed")
    std::filesystem::last_write_time(project,
                                     std::filesystem::last_write_time(project) + std::chrono::seconds(1));

  const std::vector<Recovery> found = later.recoveries();
  REQUIRE(found.size() == 1);
  later.keeper.open(
      {.path = found[0].file->path(), .image = later.folder / "balls.nii.gz", .recovered = true});
  later.settle();
  CHECK(later.keeper.hasUnsavedWork());
  REQUIRE(later.keeper.path() == (fate == "gone" ? "" : project));
  if (fate == "gone") return;
  later.keeper.save();
  later.settle();
  CHECK(later.keeper.hasUnsavedWork() == (fate == "changed"));
  const Project stored = readProject(project);
  CHECK(stored.work.labels.at(1).voxels.inside(KeptSession::kDim) == (fate == "kept"));
  CHECK(stored.autosaveOf.path.empty());
}

TEST_CASE("Rulers alone are kept too") {
  const ScratchFolder shared;
  {
    AutosavedSession kept(shared.path());
    bool written = false;
    const Connection waiting = kept.autosave.written.connect([&] { written = true; });
    kept.session.measuring.setRulers({{{Point{0, 0, 0}, Point{3, 4, 0}}, 2}});
    kept.loop.runUntil([&] { return written; });
  }
  const std::vector<Recovery> found = AutosavedSession(shared.path()).recoveries();
  REQUIRE(found.size() == 1);
  CHECK(readProject(found.front().file->path()).work.rulers.at(0).length() == 5);
}

TEST_CASE("An autosave that fails says so") {
  const ScratchFolder shared;
  putText(shared / "file", "");
  AutosavedSession kept(shared / "file/recovery");
  kept.paint(1, KeptSession::kDim);
  kept.loop.runUntil([&] { return !kept.notices.empty(); });
  CHECK_THAT(kept.lastNotice(), mentions("Autosave has failed"));
}

}  // namespace isofront::test
