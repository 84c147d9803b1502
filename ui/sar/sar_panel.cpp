#include "ui/sar/sar_panel.h"

#include <QButtonGroup>
#include <QLineEdit>

#include "core/io/medical/scenes/scene_source.h"
#include "ui/change/change_section.h"
#include "ui/commands/file_dialogs.h"
#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/sar/sections.h"

namespace isofront::ui {
namespace {

struct SarSection {
  QString caption;
  QWidget* widget;
};

/// A row of buttons, and below it the section of the one that is down.
void addSections(QVBoxLayout& rows, const std::vector<SarSection>& sections) {
  auto* row = box<QHBoxLayout>(nullptr, {}, 0);
  auto* group = new QButtonGroup(row);
  rows.addLayout(row);
  for (const SarSection& section : sections) {
    const bool first = &section == &sections.front();
    QToolButton* button = textButton("", section.caption, first ? "first" : "last", {}, [] {});
    button->setObjectName("section" + section.caption);
    button->setCheckable(true);
    button->setChecked(first);
    group->addButton(button);
    row->addWidget(button, 1);
    rows.addWidget(section.widget);
    section.widget->setVisible(first);
    QObject::connect(button, &QToolButton::toggled, section.widget, &QWidget::setVisible);
  }
}

}  // namespace

QToolButton* textButton(const char* name, const QString& caption, const char* role, const QString& tip,
                        const std::function<void()>& clicked) {
  QToolButton* button = iconButton({}, tip, clicked);
  button->setObjectName(name);
  button->setText(caption);
  button->setAccessibleName(caption);
  button->setToolButtonStyle(Qt::ToolButtonTextOnly);
  button->setProperty("role", role);
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  return button;
}

QWidget* makePathRow(const char* name, const QString& caption, const QString& placeholder, const QString& tip,
                     Session& session, const std::function<void(const QString&)>& edited) {
  auto* widget = new QWidget;
  auto* field = new QLineEdit;
  field->setObjectName(name);
  field->setAccessibleName(caption);
  field->setPlaceholderText(placeholder);
  field->setClearButtonEnabled(true);
  field->setFixedWidth(164);
  widget->setToolTip(tooltipText(tip));
  const auto tell = [field, edited, told = std::make_shared<QString>()] {
    if (std::exchange(*told, field->text().trimmed()) != field->text().trimmed()) edited(*told);
  };
  QObject::connect(field, &QLineEdit::editingFinished, widget, tell);
  QObject::connect(field, &QLineEdit::textChanged, widget, [field, tell] {
    if (field->text().isEmpty()) tell();
  });
  const auto browse = [=, &session] {
    askForFile(widget->window(), caption, pathText(session.document.scan()->path.parent_path()), {},
               [=](const std::filesystem::path& path) {
                 field->setText(pathText(path));
                 tell();
               });
  };
  auto* row = box<QHBoxLayout>(widget, {}, 2);
  row->addWidget(plainLabel(caption), 1);
  row->addWidget(iconButton("open", "Choose a file", browse));
  row->addWidget(field);
  return widget;
}

void addSarPanel(QTabWidget& tasks, Session& session, SliceView& view, const ConfirmDiscard& confirmDiscard) {
  const auto mapping = std::make_shared<Mapping>(session);
  const auto scene = std::make_shared<SceneView>(session);
  auto* swipe = new Swipe(view);
  showSceneIn(view, session, scene, mapping, *swipe);

  auto* controls = new QWidget;
  auto* rows = box<QVBoxLayout>(controls, {12, 10, 12, 6}, 9);
  rows->addWidget(makeSceneSection(session, *scene, confirmDiscard));
  addSections(*rows, {{"Water", makeWaterSection(session, *mapping)},
                      {"Change", makeChangeSection(session, *mapping, *swipe)}});
  rows->addWidget(makeLimitsSection(session, *mapping));
  rows->addStretch();
  auto* panel = new QWidget;
  auto* parts = box<QVBoxLayout>(panel, {}, 0);
  parts->addWidget(scrolling(controls), 1);
  parts->addWidget(makeResultSection(session, *mapping));

  const int tab = tasks.addTab(panel, "SAR");
  // The listener also keeps the two alive for as long as the sections that refer to them.
  follow(panel, {&session.document.scanChanged}, [&tasks, &session, tab, scene, mapping] {
    const Geometry& grid = session.document.geometry();
    tasks.setTabVisible(tab, grid.is2d() && !grid.orientationKnown);
    scene->refresh();
  });
  listen(panel, session.began, [&tasks, &session, panel] {
    QMetaObject::invokeMethod(
        panel,
        [&tasks, &session, panel] {
          if (radarUnits(session.document.scan()->source) && session.document.geometry().is2d())
            tasks.setCurrentWidget(panel);
        },
        Qt::QueuedConnection);
  });
}

}  // namespace isofront::ui
