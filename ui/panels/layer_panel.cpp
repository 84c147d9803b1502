#include "ui/panels/layer_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QMenu>
#include <cmath>

#include "ui/common/buttons.h"
#include "ui/common/colour_maps.h"
#include "ui/common/listen.h"
#include "ui/common/number_field.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/panels/parameter_control.h"

namespace isofront::ui {
namespace {

class LayerCard : public QWidget {
 public:
  LayerCard(Session& session, const Layer& layer) : session_(session), id_(layer.id) {
    setObjectName("layer_" + text(layer.name));
    setProperty("role", "step");
    setAttribute(Qt::WA_StyledBackground);
    auto* rows = box<QVBoxLayout>(this, {8, 4, 6, 8}, 6);
    rows->addLayout(makeHeading(layer));
    rows->addLayout(makeLook());
    rows->addWidget(drives_);
    drives_->setObjectName("drivesSolver");
    drives_->setToolTip("The front follows this layer's values instead of the image's");
    drives_->setVisible(layer.scan != nullptr);
    connect(drives_, &QCheckBox::clicked, this, [this](bool on) {
      on ? session_.layers.drive(id_) : session_.layers.stopDriving();
      refresh();
    });
    follow(this, {&session.layers.changed}, [this] { refresh(); });
    follow(this, {&session.layers.shownChanged, &session.view.crosshairMoved}, [this] { probe(); });
  }

 private:
  void restyle(const std::function<void(LayerLook&)>& change) {
    const Layer* layer = session_.layers.find(id_);
    if (!layer) return;
    LayerLook look = layer->look;
    change(look);
    session_.layers.setLook(id_, look);
    refresh();
  }

  QLayout* makeHeading(const Layer& layer) {
    QLabel* name = plainLabel(text(layer.name), "heading");
    name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    if (layer.scan) name->setToolTip(tooltipText(pathText(layer.scan->path)));
    value_->setObjectName("layerValue");
    value_->setToolTip("The value at the crosshair");
    eye_->setObjectName("layerVisible");
    auto* row = box<QHBoxLayout>(nullptr, {}, 2);
    row->addWidget(eye_);
    row->addWidget(name, 1);
    row->addWidget(value_);
    QToolButton* remove = iconButton("close", "Remove", [this] { session_.layers.remove(id_); });
    remove->setObjectName("removeLayer");
    for (QToolButton* button :
         {iconButton("up", "Move up", [this] { session_.layers.move(id_, 1); }),
          iconButton("down", "Move down", [this] { session_.layers.move(id_, -1); }), remove}) {
      button->setIconSize({12, 12});
      row->addWidget(button);
    }
    return row;
  }

  QLayout* makeLook() {
    colours_->addItems(colourMapNames());
    colours_->setToolTip("Colour map");
    connect(colours_, &QComboBox::activated, this, [this](int place) {
      restyle([place](LayerLook& look) { look.colourMap = static_cast<ColourMap>(place); });
    });
    fades_->setToolTip("Let the image show through the lowest values");
    connect(fades_, &QCheckBox::clicked, this,
            [this](bool on) { restyle([on](LayerLook& look) { look.fadesLow = on; }); });
    opacity_->setObjectName("layerOpacity");
    low_->setToolTip("The value at the start of the colour map");
    high_->setToolTip("The value at the end of the colour map");
    auto* grid = box<QGridLayout>(nullptr, {}, 6);
    int row = 0;
    for (const char* caption : {"Opacity", "Range", "Colours"})
      grid->addWidget(plainLabel(caption, "muted"), row++, 0);
    grid->addWidget(opacity_, 0, 1, 1, 2);
    grid->addWidget(low_, 1, 1);
    grid->addWidget(high_, 1, 2);
    grid->addWidget(colours_, 2, 1);
    grid->addWidget(fades_, 2, 2);
    for (NumberField* field : {low_, high_}) field->setMaximumWidth(QWIDGETSIZE_MAX);
    for (const int column : {1, 2}) grid->setColumnStretch(column, 1);
    return grid;
  }

  void refresh() {
    const Layer* layer = session_.layers.find(id_);
    if (!layer) return;
    const LayerLook& look = layer->look;
    const double span = look.window.width();
    eye_->setIcon(icon(look.visible ? "shown" : "hidden"));
    showValue(opacity_, qRound(100 * look.opacity));
    low_->showNumber(look.window.low);
    high_->showNumber(look.window.high);
    for (NumberField* field : {low_, high_}) field->offerStep(roundWithin(span / 50, span, false));
    colours_->setCurrentIndex(static_cast<int>(look.colourMap));
    fades_->setChecked(look.fadesLow);
    drives_->setChecked(session_.layers.driver() == layer);
  }

  void probe() {
    const Layer* layer = session_.layers.find(id_);
    if (!layer) return;
    const Point point = session_.document.geometry().toPoint(toContinuous(session_.view.crosshair()));
    QString words = layer->kind == Layer::Kind::Speed && !session_.segmenter.seeded() ? "needs a seed" : "";
    for (int normal = 0; normal < 3; ++normal) {
      const Image image = session_.layers.shownImage(*layer, normal);
      const Index voxel = nearestVoxel(image.geometry().toIndex(point));
      if (image.empty() || !image.geometry().contains(voxel) || std::isnan(image.at(voxel))) continue;
      words = numberText(image.at(voxel)) + (layer->scan ? " " + text(layer->scan->source.unit) : "");
    }
    value_->setText(words.trimmed());
  }

  Session& session_;
  int id_;
  QToolButton* eye_ = iconButton("shown", "Show or hide",
                                 [this] { restyle([](LayerLook& look) { look.visible = !look.visible; }); });
  QLabel* value_ = plainLabel({}, "muted");
  QSlider* opacity_ = slider(
      100, [this](int percent) { restyle([percent](LayerLook& look) { look.opacity = percent / 100.0; }); });
  NumberField* low_ = new NumberField(
      [this](double typed) { restyle([typed](LayerLook& look) { look.window.low = typed; }); });
  NumberField* high_ = new NumberField(
      [this](double typed) { restyle([typed](LayerLook& look) { look.window.high = typed; }); });
  QComboBox* colours_ = new QComboBox;
  QCheckBox* fades_ = new QCheckBox("Fade low");
  QCheckBox* drives_ = new QCheckBox("Segment on this layer");
};

}  // namespace

QWidget* makeLayerPanel(Session& session, QMenu* add) {
  QToolButton* button = menuButton("addLayer", "add", "Add layer",
                                   "Lay another image, the speed or the edges over this one", add);
  QLabel* hint = plainLabel("Lay a PET over a CT, or see where the front would grow.", "muted");
  hint->setWordWrap(true);

  auto* panel = new QWidget;
  auto* rows = box<QVBoxLayout>(panel, {12, 4, 12, 6}, 8);
  auto* cards = box<QVBoxLayout>(nullptr, {}, 8);
  rows->addWidget(button, 0, Qt::AlignLeft);
  rows->addWidget(hint);
  rows->addLayout(cards);
  rows->addStretch();
  follow(panel, {&session.layers.changed}, [=, &session, shown = std::make_shared<std::vector<int>>()] {
    std::vector<int> ids;
    for (const Layer& layer : session.layers.all()) ids.push_back(layer.id);
    hint->setVisible(ids.empty());
    if (std::exchange(*shown, ids) == ids) return;
    while (const std::unique_ptr<QLayoutItem> item{cards->takeAt(0)}) {
      item->widget()->hide();
      item->widget()->deleteLater();  // One of its buttons may be the cause.
    }
    for (const Layer& layer : session.layers.all()) cards->insertWidget(0, new LayerCard(session, layer));
  });
  return scrolling(panel);
}

}  // namespace isofront::ui
