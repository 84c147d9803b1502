#include <QFileInfo>

#include "ui/common/listen.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/pages.h"

namespace isofront::ui {
namespace {

constexpr int kWelcomeWidth = 510;

QToolButton* welcomeCard(QAction* action, const QString& caption) {
  QToolButton* card = iconButton({}, action->toolTip(), [action] { action->trigger(); });
  card->setObjectName(action->objectName() + "Card");
  card->setIcon(action->icon());
  card->setIconSize({30, 30});
  card->setText(caption);
  card->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
  card->setProperty("role", "card");
  card->setFixedSize(162, 96);
  return card;
}

QLayout* recentRow(const QString& path, OpenCommands& commands) {
  QToolButton* link = iconButton({}, tooltipText(path), [&commands, path] { commands.open({toPath(path)}); });
  QLabel* folder = plainLabel({}, "muted");
  const QFontMetrics metrics = link->fontMetrics();
  link->setObjectName("recent");
  link->setText(captionText(metrics.elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, 210)));
  link->setToolButtonStyle(Qt::ToolButtonTextOnly);
  link->setProperty("role", "link");
  folder->setText(metrics.elidedText(QFileInfo(path).path(), Qt::ElideLeft, 270));
  auto* row = box<QHBoxLayout>(nullptr, {}, 8);
  row->addWidget(link);
  row->addStretch();
  row->addWidget(folder);
  return row;
}

}  // namespace

QWidget* makeWelcomePage(Session& session, OpenCommands& commands) {
  auto* column = new QWidget;
  column->setFixedWidth(kWelcomeWidth);
  auto* rows = box<QVBoxLayout>(column, {}, 0);
  const auto addCentred = [rows](QWidget* part, int gapAfter) {
    rows->addWidget(part, 0, Qt::AlignHCenter);
    rows->addSpacing(gapAfter);
  };
  QLabel* logo = plainLabel();
  logo->setPixmap(icon("isofront").pixmap(72));
  addCentred(logo, 12);
  addCentred(plainLabel("Isofront", "title"), 6);
  addCentred(plainLabel("Click a structure, and it is segmented.", "muted"), 30);
  auto* cards = box<QHBoxLayout>(nullptr, {}, 12);
  cards->addWidget(welcomeCard(commands.openFile, "Open an image"));
  cards->addWidget(welcomeCard(commands.openFolder, "Open a DICOM folder"));
  cards->addWidget(welcomeCard(commands.demo, "Try the demo"));
  rows->addLayout(cards);
  rows->addSpacing(14);
  addCentred(plainLabel("Or drop a file or a folder here.", "muted"), 26);
  if (const QStringList recent = OpenCommands::recentFiles(); !recent.isEmpty()) {
    rows->addWidget(plainLabel("Recent", "heading"));
    rows->addSpacing(6);
    for (const QString& path : recent.mid(0, 6)) rows->addLayout(recentRow(path, commands));
  }

  auto* page = new QWidget;
  page->setObjectName("welcome");
  box<QVBoxLayout>(page, {}, 0)->addWidget(column, 0, Qt::AlignCenter);
  follow(column, {&session.jobs.changed}, [&session, column] { column->setEnabled(!session.jobs.busy()); });
  return page;
}

}  // namespace isofront::ui
