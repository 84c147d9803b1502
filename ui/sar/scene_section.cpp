#include <QComboBox>
#include <cmath>

#include "core/document/opening.h"
#include "core/io/medical/scenes/scene_source.h"
#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/sar/sections.h"

namespace isofront::ui {
namespace {

/// In the order of SarUnits, and then what any other image is.
const QStringList kUnitsCaptions{"Amplitude", "Power", "dB", "Complex", "Not radar"};
constexpr int kNotRadar = 4;

/// The file's own, where the image has been turned into dB.
const SceneInfo& storedInfo(const SceneSource& source) {
  return source.whole ? source.whole->info() : source.info;
}

int unitsPlace(const Scan& scan) {
  if (!radarUnits(scan.source)) return kNotRadar;
  return static_cast<int>(scan.source.scene->whole ? storedInfo(*scan.source.scene).units
                                                   : scan.choice.units.value_or(SarUnits::Decibels));
}

QString sceneFacts(const Scan& scan, const SceneView& view) {
  if (!scan.source.scene) return "Choose the units to work with this picture as a radar image.";
  const SceneSource& source = *scan.source.scene;
  const SceneInfo& info = storedInfo(source);
  QStringList facts;
  if (source.radar) {
    if (!info.polarisation().empty()) facts << text(info.polarisation());
    facts << (info.calibrated ? "calibrated" : "not calibrated");
    if (view.looks()) facts << numberText(*view.looks(), 2) + " looks";
  }
  if (view.ground() && view.ground()->hasAreas())
    facts << numberText(1000 * std::sqrt(view.ground()->meanPixelArea()), 2) + " m pixels";
  if (!info.georeference.placed()) facts << "not georeferenced";
  QString words = facts.join(", ");
  if (!words.isEmpty()) words = words.replace(0, 1, words.left(1).toUpper()) + ". ";
  if (source.radar) words += "Shown in dB, stretched over 0.5–99.5%. ";
  if (source.step > 1)
    words +=
        QString("\nSeeds, filters and labels use a 1:%1 overview; maps use every pixel.").arg(source.step);
  return words.trimmed();
}

}  // namespace

QWidget* makeSceneSection(Session& session, SceneView& scene, const ConfirmDiscard& confirmDiscard) {
  auto* section = new QWidget;
  auto* units = new QComboBox;
  units->setObjectName("sceneUnits");
  units->setAccessibleName("Units");
  units->setToolTip("What the file's numbers are");
  units->setFixedWidth(140);
  units->addItems(kUnitsCaptions);
  QLabel* guessed = plainLabel("guessed", "warning");
  QLabel* facts = plainLabel({}, "muted");
  facts->setObjectName("sceneFacts");
  facts->setWordWrap(true);
  QToolButton* part =
      textButton("openVisiblePart", "Open This View", "framed",
                 "Open what is in sight with all its pixels, to segment and edit it",
                 [&scene, confirmDiscard] { confirmDiscard([&scene] { scene.openVisiblePart(); }); });
  QToolButton* whole =
      textButton("openWholeScene", "Whole Scene", "framed", "Open all of the scene again",
                 [&scene, confirmDiscard] { confirmDiscard([&scene] { scene.openWhole(); }); });

  QToolButton* volume = textButton(
      "openBandsAsVolume", "Bands as Volume", "framed",
      "Open the bands or dates of this file as the slices of one volume", [&session, confirmDiscard] {
        OpenRequest request{session.document.scan()->path, session.document.scan()->choice};
        request.choice.band = "all";
        request.choice.channel.reset();
        confirmDiscard([&session, request] { openImage(session, request); });
      });

  auto* first = box<QHBoxLayout>(nullptr, {}, 6);
  first->addWidget(plainLabel("Units"));
  first->addWidget(guessed);
  first->addStretch();
  first->addWidget(units);
  auto* buttons = box<QHBoxLayout>(nullptr, {}, 8);
  buttons->addWidget(part, 1);
  buttons->addWidget(whole, 1);
  buttons->addWidget(volume, 1);
  auto* rows = box<QVBoxLayout>(section, {}, 5);
  rows->addLayout(first);
  rows->addWidget(facts);
  rows->addLayout(buttons);

  QObject::connect(units, &QComboBox::activated, section, [&session](int place) {
    ReadOptions choice = session.document.scan()->choice;
    choice.units = place == kNotRadar ? std::nullopt : std::optional(static_cast<SarUnits>(place));
    choice.sceneValues = place == kNotRadar ? SceneValues::Plain : SceneValues::Decibels;
    reopenImage(session, choice);
  });
  // After each job too, so that units that were refused fall back to those in force.
  follow(section, {&scene.changed, &session.jobs.changed}, [=, &session, &scene] {
    if (session.jobs.busy()) return;
    const Scan& scan = *session.document.scan();
    units->setCurrentIndex(unitsPlace(scan));
    guessed->setVisible(radarUnits(scan.source) && storedInfo(*scan.source.scene).unitsGuessed);
    facts->setText(sceneFacts(scan, scene));
    part->setVisible(scene.step() > 1);
    volume->setVisible(radarUnits(scan.source) && scan.source.channels > 2);
    whole->setVisible(scan.choice.window.has_value());
  });
  return section;
}

}  // namespace isofront::ui
