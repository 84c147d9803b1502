#include "ui/commands/segment_commands.h"

#include <QActionGroup>

#include "core/document/accepting.h"
#include "core/document/opening.h"
#include "ui/commands/file_dialogs.h"
#include "ui/common/listen.h"
#include "ui/common/theme.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

/// Stops the most immediate thing that is going on.
void cancelSomething(Session& session) {
  if (session.tools.cancel()) return;
  if (session.jobs.busy()) return session.jobs.cancel();
  session.segmenter.halt();
}

void showRunState(const Session& session, const SegmentCommands& commands) {
  const Segmenter& segmenter = session.segmenter;
  const auto& front = segmenter.front();
  const bool seeded = segmenter.seeded();
  const bool animated = segmenter.mode() == RunMode::Animate;
  const Label& label = session.document.currentLabel();
  (animated ? commands.animate : commands.live)->setChecked(true);
  commands.live->actionGroup()->setEnabled(session.document.isOpen());
  if (const QString caption = segmenter.playing() ? "Pause" : "Play"; commands.play->text() != caption) {
    commands.play->setText(caption);
    commands.play->setIcon(icon(caption.toLower()));
  }
  commands.play->setEnabled(seeded);
  commands.rewind->setEnabled(seeded);
  commands.stepBack->setEnabled(front && front->status.steps > 0);
  commands.step->setEnabled(animated && front && !front->stopped());
  commands.clearSeeds->setEnabled(seeded || !segmenter.setup().outside.empty());
  commands.chooseMap->setEnabled(session.document.isOpen());
  commands.startFromLabel->setEnabled(label.voxels.insideCount() > 0 && !label.style.locked);
  commands.startFromLabel->setIconText("Start from " + captionText(shortText(label.style.name, 28)));
  commands.accept->setEnabled(seeded && (segmenter.busy() || (front && front->status.voxels > 0)));
  commands.accept->setIconText(segmenter.competing()
                                   ? "Accept, a label each"
                                   : "Accept into " + captionText(shortText(label.style.name, 15)));
}

}  // namespace

SegmentCommands::SegmentCommands(Session& session, QMenu& menu) {
  Segmenter& segmenter = session.segmenter;
  live = addCommand(menu, {"live", "Live", {}, {}, "Every change solves again and shows the settled result"},
                    [&segmenter] { segmenter.setMode(RunMode::Live); });
  animate =
      addCommand(menu, {"animate", "Animate", {}, {}, "Watch the front grow; changes act on it as it moves"},
                 [&segmenter] { segmenter.setMode(RunMode::Animate); });
  auto* modes = new QActionGroup(&menu);
  for (QAction* mode : {live, animate}) modes->addAction(mode)->setCheckable(true);
  menu.addSeparator();
  play = addCommand(menu, {"play", "Play", "play", {Qt::Key_Space}, "Play or pause"},
                    [&segmenter] { segmenter.playing() ? segmenter.pause() : segmenter.play(); });
  step = addCommand(menu, {"step", "Step", "step", {Qt::Key_N}, "Take one step"},
                    [&segmenter] { segmenter.step(); });
  stepBack = addCommand(menu, {"stepBack", "Step Back", {}, {Qt::SHIFT | Qt::Key_N}},
                        [&segmenter] { segmenter.seek(segmenter.place() - 1); });
  rewind = addCommand(menu, {"rewind", "Back to the Seeds", "rewind", {Qt::Key_B}},
                      [&segmenter] { segmenter.rewind(); });
  menu.addSeparator();
  startFromLabel = addCommand(menu,
                              {"startFromLabel",
                               "Start from the Current Label",
                               {},
                               {Qt::CTRL | Qt::Key_R},
                               "Take the label as the front, to refine it"},
                              [&session] { session.segmenter.startFrom(&session.document.currentLabel()); });
  chooseMap = addCommand(
      menu, {"chooseMap", "Choose a Map…", {}, {}, "An image for the front to follow, such as probabilities"},
      [&session, &menu] {
        askForFile(menu.parentWidget()->window(), "Choose a Map",
                   pathText(session.document.scan()->path.parent_path()), imageKinds(),
                   [&session](const std::filesystem::path& path) { openMap(session, path); });
      });
  chooseMap->setIconText("Choose a map file…");
  menu.addSeparator();
  accept = addCommand(menu,
                      {"accept",
                       "Accept into Label",
                       {},
                       {Qt::Key_Return, Qt::Key_Enter},
                       "Add the front to the current label"},
                      [&session] { acceptFront(session); });
  clearSeeds = addCommand(
      menu,
      {"clearSeeds", "Clear Seeds", {}, {Qt::SHIFT | Qt::Key_Delete}, "Remove all seeds, and the front"},
      [&segmenter] { segmenter.clearSeeds(); });
  clearSeeds->setIconText("Clear");
  QAction* cancel =
      addCommand(menu, {"cancel", "Cancel", {}, {Qt::Key_Escape}}, [&session] { cancelSomething(session); });
  menu.removeAction(cancel);  // A key only.
  menu.parentWidget()->window()->addAction(cancel);

  follow(&menu, {&segmenter.changed, &session.document.currentLabelChanged},
         [&session, commands = *this] { showRunState(session, commands); });
}

}  // namespace isofront::ui
