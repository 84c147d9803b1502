#include "ui/main_window.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>

#include "ui/bars/bars.h"
#include "ui/commands/device_check.h"
#include "ui/commands/device_commands.h"
#include "ui/commands/layer_commands.h"
#include "ui/common/listen.h"
#include "ui/common/wording.h"
#include "ui/pages.h"

namespace isofront::ui {
namespace {

Paths localPaths(const QMimeData& dropped) {
  Paths paths;
  for (const QUrl& url : dropped.urls()) {
    if (url.isLocalFile()) paths.push_back(toPath(url.toLocalFile()));
  }
  return paths;
}

QMenu& afterSeparator(QMenu& menu) {
  menu.addSeparator();
  return menu;
}

QMenu& withProjectCommands(Session& session, ProjectDialogs& projects, QMenu& menu) {
  addProjectCommands(session, projects, afterSeparator(menu));
  return afterSeparator(menu);
}

}  // namespace

Commands::Commands(Session& session, QMenuBar& bar)
    : fileMenu(*bar.addMenu("&File")),
      opening(session, fileMenu),
      addLayer(addLayerMenu(session, fileMenu)),
      exporting(session, withProjectCommands(session, opening.projects, fileMenu)),
      edit(session, *bar.addMenu("&Edit")),
      segment(session, *bar.addMenu("&Segment")),
      filters(session, *bar.addMenu("F&ilters")),
      measure(session, *bar.addMenu("&Measure")),
      view(session, *bar.addMenu("&View")) {
  addRecipeCommands(session, opening.projects, afterSeparator(fileMenu));
  addCommand(afterSeparator(fileMenu), {"quit", "Quit", {}, {Qt::CTRL | Qt::Key_Q}},
             [&bar] { bar.window()->close(); });
  addDeviceCommands(session, *bar.addMenu("&Device"));
  QMenu& help = *bar.addMenu("&Help");
  addDeviceCheck(session, help);
  addHelpCommands(afterSeparator(help));
}

MainWindow::MainWindow(const DeviceOptions& device)
    : session_(
          [this](std::function<void()> call) {
            QMetaObject::invokeMethod(this, std::move(call), Qt::QueuedConnection);
          },
          device),
      commands_(std::make_unique<Commands>(session_, *menuBar())) {
  auto* pages = new QStackedWidget;
  pages->addWidget(makeWelcomePage(session_, commands_->opening));
  pages->addWidget(makeWorkbench(session_, *commands_));
  makeNoticeBar(session_, pages);
  setCentralWidget(pages);
  setStatusBar(makeStatusBar(session_));
  setAcceptDrops(true);
  resize(QSize(1600, 1000).boundedTo(screen()->availableSize() - QSize(0, 32)));  // Less a title bar.

  listen(this, session_.document.scanChanged, [this, pages] {
    pages->setCurrentIndex(1);
    findChild<QWidget*>("slice0")->setFocus();
  });
  Keeper& keeper = commands_->opening.projects.keeper;
  follow(this,
         {&keeper.changed, &session_.document.scanChanged, &session_.document.labelsChanged,
          &session_.segmenter.edited, &session_.layers.changed, &session_.jobs.changed},
         [this, &keeper] {
           if (!session_.document.isOpen()) return;
           const QString name = pathText(keeper.path().empty() ? session_.document.scan()->name()
                                                               : keeper.path().filename().string());
           setWindowTitle(keeper.hasUnsavedWork() ? name + " •" : name);
         });
}

MainWindow::~MainWindow() {
  // They refer to the session, which would otherwise go first.
  while (auto* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) delete child;
}

void MainWindow::open(const Paths& paths) {
  commands_->opening.open(paths);
}

void MainWindow::startAutosave(const std::filesystem::path& folder) {
  commands_->opening.projects.startAutosave(folder.empty() ? Autosave::usualFolder() : folder);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  const auto closeSoon = [this] {
    QMetaObject::invokeMethod(this, [this] { close(); }, Qt::QueuedConnection);
  };
  ProjectDialogs& projects = commands_->opening.projects;
  event->ignore();
  if (session_.jobs.busy()) {  // It may be saving, and may yet fail.
    closeWhenDone_ = session_.jobs.changed.connect([this, closeSoon] {
      if (session_.jobs.busy()) return;
      closeSoon();
      closeWhenDone_.reset();
    });
  } else if (discarding_ || !projects.keeper.hasUnsavedWork()) {
    projects.stopAutosave();
    event->accept();
  } else {
    projects.confirmDiscard([this, closeSoon] {
      discarding_ = true;
      closeSoon();
    });
  }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (localPaths(*event->mimeData()).empty()) return;
  event->setDropAction(Qt::CopyAction);  // Never a move, after which the source would delete the file.
  event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  commands_->opening.drop(localPaths(*event->mimeData()));
}

}  // namespace isofront::ui
