#pragma once

#include <QLabel>
#include <QTableView>

#include "ui/commands/file_dialogs.h"
#include "ui/view_grid.h"

// The pages of the Shapes panel, and what they share.

namespace isofront::ui {

QWidget* makeFindPage(Session& session, ViewGrid& views);
QWidget* makeCentrelinePage(Session& session, ViewGrid& views);
QWidget* makeRadiographPage(Session& session, ViewGrid& views);

/// A read-only table whose first column numbers the rows.
class ResultTable : public QTableView {
 public:
  /// `picked` gets the row that the user selects.
  ResultTable(const QString& name, const std::function<void(int)>& picked);
  /// `cell(row, column)` is asked for as rows come into sight.
  void setRows(const QStringList& headings, int count, std::function<QString(int, int)> cell);

 private:
  class Model;
  Model* model_;
};

QAction* pageAction(QWidget* page, const char* name, const QString& caption, const QString& tip,
                    const std::function<void()>& run);
/// Grey text that wraps.
QLabel* pageNote(const char* name);
/// Proposes a name beside the image's file.
void askForShapeFile(QWidget* page, const Session& session, const QString& title, const QString& ending,
                     const std::vector<FileKind>& kinds, const PathChosen& chosen);
/// Moves the crosshair there, and the views too if they are zoomed in.
void goTo(Session& session, const ContinuousIndex& position);

}  // namespace isofront::ui
