#include <QComboBox>
#include <QMenu>

#include "ui/bars/bars.h"
#include "ui/common/buttons.h"
#include "ui/common/colour_maps.h"
#include "ui/common/listen.h"
#include "ui/common/number_field.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/panels/parameter_control.h"

namespace isofront::ui {
namespace {

struct WindowPreset {
  const char* name;
  double width;
  double level;
};
constexpr std::array<WindowPreset, 5> kCtWindows{{{"Soft tissue", 400, 40},
                                                  {"Liver", 150, 70},
                                                  {"Lung", 1500, -600},
                                                  {"Bone", 1800, 400},
                                                  {"Brain", 80, 40}}};

void setWindow(ViewState& view, double width, double level) {
  view.set(&Appearance::window, {level - width / 2, level + width / 2});
}

void listWindowPresets(QMenu& menu, Session& session) {
  const Scan& scan = *session.document.scan();
  const auto add = [&](const QString& name, const IntensityRange& window) {
    menu.addAction(name, &menu, [&session, window] { session.view.set(&Appearance::window, window); });
  };
  menu.clear();
  add("Automatic", scan.intensities.stretch());
  add("Full range", scan.intensities.usualRange());
  if (scan.source.window) add("As in the file", scan.firstWindow());
  if (!looksLikeCt(scan)) return;
  menu.addSeparator();
  for (const WindowPreset& preset : kCtWindows) {
    add(QString("CT: ") + preset.name, {preset.level - preset.width / 2, preset.level + preset.width / 2});
  }
}

QToolButton* makePresetButton(Session& session) {
  QToolButton* button = menuButton("contrast", "contrast", {}, "Presets for window and level");
  QMenu* menu = button->menu();
  QObject::connect(menu, &QMenu::aboutToShow, menu, [&session, menu] { listWindowPresets(*menu, session); });
  return button;
}

}  // namespace

bool looksLikeCt(const Scan& scan) {
  constexpr double kAir = -800;  // Most formats do not say that they hold CT.
  return scan.source.unit == "HU" || scan.intensities.usualRange().low <= kAir;
}

QWidget* makeDisplayBar(Session& session, QAction* toggleOverlays) {
  ViewState& view = session.view;
  auto* width =
      new NumberField([&view](double typed) { setWindow(view, typed, view.appearance().window.middle()); });
  auto* level =
      new NumberField([&view](double typed) { setWindow(view, view.appearance().window.width(), typed); });
  width->setObjectName("displayWindow");
  width->setMinimum(1e-30);
  width->setToolTip("The range of values from black to white");
  level->setObjectName("displayLevel");
  level->setToolTip("The value that shows as middle grey");
  auto* colours = new QComboBox;
  colours->addItems(colourMapNames());
  colours->setToolTip("Colour map");
  QObject::connect(colours, &QComboBox::activated, colours,
                   [&view](int place) { view.set(&Appearance::colourMap, static_cast<ColourMap>(place)); });
  QSlider* opacity =
      slider(100, [&view](int percent) { view.set(&Appearance::overlayOpacity, percent / 100.0); });
  opacity->setFixedWidth(84);
  opacity->setToolTip("The opacity of the overlay (A and D)");

  auto* bar = new QWidget;
  auto* row = box<QHBoxLayout>(bar, {}, 6);
  for (QWidget* part :
       std::initializer_list<QWidget*>{makePresetButton(session), plainLabel("Window", "muted"), width,
                                       plainLabel("Level", "muted"), level, colours}) {
    row->addWidget(part);
  }
  row->addSpacing(10);
  QToolButton* toggle = actionButton(toggleOverlays);
  toggle->setProperty("role", "plain");
  row->addWidget(toggle);
  row->addWidget(opacity);

  follow(bar, {&view.appearanceChanged}, [=, &view] {
    const Appearance& appearance = view.appearance();
    const double span = appearance.window.width();
    width->showNumber(span);
    level->showNumber(appearance.window.middle());
    for (NumberField* field : {width, level}) field->offerStep(roundWithin(span / 50, span, false));
    colours->setCurrentIndex(static_cast<int>(appearance.colourMap));
    showValue(opacity, qRound(100 * appearance.overlayOpacity));
    opacity->setEnabled(appearance.overlaysVisible);
  });
  return bar;
}

}  // namespace isofront::ui
