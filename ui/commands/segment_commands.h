#pragma once

#include "ui/commands/command.h"

namespace isofront::ui {

/// The Segment menu.
struct SegmentCommands {
  SegmentCommands(Session& session, QMenu& menu);

  QAction* live;
  QAction* animate;
  QAction* play;
  QAction* step;
  QAction* stepBack;
  QAction* rewind;
  QAction* startFromLabel;
  QAction* chooseMap;
  QAction* accept;
  QAction* clearSeeds;
};

}  // namespace isofront::ui
