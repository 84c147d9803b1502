#include <QLineEdit>

#include "core/mapping/water_mapping.h"
#include "ui/commands/file_dialogs.h"
#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/panels/parameter_form.h"
#include "ui/sar/sections.h"

namespace isofront::ui {
namespace {

class WaterSection : public QWidget {
 public:
  WaterSection(Session& session, Mapping& mapping)
      : mapping_(mapping), form_(new ParameterForm(session.document, [this](const Parameters& values) {
          values_ = values;
          remap(false);
        })) {
    form_->setList(water_setting::all(), 1);
    QWidget* earlier = makePathRow("waterBefore", "Earlier date", "None",
                                   "With an earlier scene, water is split into new, permanent and receded",
                                   session, [this](const QString& path) {
                                     before_ = toPath(path);
                                     remap(false);
                                   });
    auto* rows = box<QVBoxLayout>(this, {}, 7);
    rows->addWidget(earlier);
    rows->addWidget(textButton("findWater", "Find Water", "primary", "Map open water in all of the scene",
                               [this] { remap(true); }));
    rows->addWidget(form_);
    follow(this, {&session.document.scanChanged}, [this] { form_->showValues(values_, used_); });
    // A level in dB belongs to one scene.
    listen(this, session.began, [this, earlier] {
      values_.unset(water_setting::kThreshold);
      used_ = {};
      earlier->findChild<QLineEdit*>()->clear();
    });
  }

 private:
  /// Once water has been asked for, the map follows each change.
  void remap(bool asked) {
    form_->showValues(values_, used_);
    if (!asked && mapping_.subject() != "water" && mapping_.subject() != "flood") return;
    runWaterMapping(mapping_, values_, before_, [this](const Parameters& used) {
      used_ = used;
      form_->showValues(values_, used_);
    });
  }

  Mapping& mapping_;
  ParameterForm* form_;
  Parameters values_;
  Parameters used_;
  std::filesystem::path before_;
};

QWidget* makeClassRow(const MapClass& kind, const ClassSize& size) {
  auto* widget = new QWidget;
  QPixmap colour(11, 11);
  colour.fill(QColor(kind.colour[0], kind.colour[1], kind.colour[2]));
  auto* swatch = new QLabel;
  swatch->setPixmap(colour);
  const QString pixels = countText(size.pixels) + " px";
  QLabel* area = plainLabel(size.squareKilometres ? numberText(*size.squareKilometres) + " km²" : pixels);
  area->setObjectName("areaOf" + text(kind.name));
  area->setToolTip(pixels);
  auto* row = box<QHBoxLayout>(widget, {}, 7);
  row->addWidget(swatch);
  row->addWidget(plainLabel(text(kind.name)), 1);
  row->addWidget(area);
  return widget;
}

void askForMapTarget(QWidget* window, const Scan& scan, Mapping& mapping) {
  const SceneMap& map = *mapping.result();
  std::vector<FileKind> kinds{{"GeoTIFF", {".tif", ".tiff"}}, {"GeoPackage polygons", {".gpkg"}}};
  if (!map.scene.georeference.crs.empty()) kinds.push_back({"GeoJSON polygons", {".geojson"}});
  kinds.push_back({"PNG", {".png"}});
  askForTarget(window, "Export the Map", pathText(scan.path.parent_path() / (scan.name() + "_" + map.name)),
               kinds, [&mapping](const std::filesystem::path& target) { mapping.save(target); });
}

}  // namespace

QWidget* makeWaterSection(Session& session, Mapping& mapping) {
  return new WaterSection(session, mapping);
}

QWidget* makeLimitsSection(Session& session, Mapping& mapping) {
  const auto setter = [&mapping](std::string LimitsRequest::* field) {
    return [&mapping, field](const QString& typed) {
      LimitsRequest limits = mapping.limits();
      limits.*field = typed.toStdString();
      mapping.setLimits(limits);
    };
  };
  const QString ways = ": polygons, a mask, or WEST,SOUTH,EAST,NORTH";
  auto* smallest = new QLineEdit;
  smallest->setObjectName("smallestArea");
  smallest->setAccessibleName("Smallest patch");
  smallest->setPlaceholderText("Such as 50 px or 1 ha");
  smallest->setToolTip("Drop smaller patches: a number with px, m2, ha or km2");
  smallest->setFixedWidth(164);
  QObject::connect(smallest, &QLineEdit::editingFinished, smallest,
                   [smallest, set = setter(&LimitsRequest::smallest)] { set(smallest->text()); });
  auto* last = box<QHBoxLayout>(nullptr, {}, 2);
  last->addWidget(plainLabel("Smallest patch"), 1);
  last->addWidget(smallest);

  auto* section = new QWidget;
  auto* rows = box<QVBoxLayout>(section, {}, 4);
  rows->addWidget(plainLabel("Limits", "heading"));
  rows->addWidget(makePathRow("areaOfInterest", "Area", "All of the scene", "The area of interest" + ways,
                              session, setter(&LimitsRequest::area)));
  rows->addWidget(makePathRow("excludedArea", "Exclude", "Nothing", "What to leave out" + ways, session,
                              setter(&LimitsRequest::exclude)));
  rows->addLayout(last);
  return section;
}

QWidget* makeResultSection(Session& session, Mapping& mapping) {
  auto* section = new QWidget;
  auto* legend = box<QVBoxLayout>(nullptr, {}, 3);
  QToolButton* accept =
      textButton("mapToLabels", "To Labels", "framed", {}, [&mapping] { mapping.accept(); });
  auto* buttons = box<QHBoxLayout>(nullptr, {}, 8);
  buttons->addWidget(textButton("exportMap", "Export…", "framed", "Save the map as GeoTIFF or as polygons",
                                [section, &session, &mapping] {
                                  askForMapTarget(section->window(), *session.document.scan(), mapping);
                                }),
                     1);
  buttons->addWidget(accept, 1);
  buttons->addWidget(iconButton("close", "Remove the map", [&mapping] { mapping.clear(); }));
  auto* rows = box<QVBoxLayout>(section, {12, 6, 12, 10}, 8);
  rows->addLayout(legend);
  rows->addLayout(buttons);
  follow(section, {&mapping.changed},
         [=, &mapping, shown = std::make_shared<std::weak_ptr<const SceneMap>>()] {
           const auto& result = mapping.result();
           section->setVisible(result != nullptr);
           if (!result || std::exchange(*shown, result).lock() == result) return;
           while (legend->count() > 0) delete legend->itemAt(0)->widget();
           for (std::size_t n = 0; n < result->sizes.size(); ++n) {
             QWidget* row = makeClassRow(result->map.classes[n], result->sizes[n]);
             legend->addWidget(row);
             row->show();  // At once, or the legend would flicker during a drag.
           }
           accept->setEnabled(result->step == 1);
           accept->setToolTip(result->step == 1
                                  ? "Make a label of each class, to edit it or to start the level set from it"
                                  : "Labels need the scene's own pixels. Zoom in, and use Open This View");
         });
  return section;
}

}  // namespace isofront::ui
