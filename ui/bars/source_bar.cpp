#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QStylePainter>

#include "core/document/opening.h"
#include "core/io/medical/scenes/scene_source.h"
#include "ui/bars/bars.h"
#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

/// As wide as its names while the bar has room. Long ones give way rather than widen the window.
class ChannelList : public QComboBox {
 public:
  [[nodiscard]] QSize minimumSizeHint() const override {
    constexpr int kLeastWidth = 96;
    const QSize whole = QComboBox::minimumSizeHint();
    return {std::min(whole.width(), kLeastWidth), whole.height()};
  }
  void showPopup() override {
    view()->setMinimumWidth(sizeHint().width());
    QComboBox::showPopup();
  }

 protected:
  /// The end of a name is what tells bands apart.
  void paintEvent(QPaintEvent* /*event*/) override {
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const QRect field =
        style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    if (width() < sizeHint().width())
      option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideLeft, field.width() - 2);
    QStylePainter painter(this);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
  }
};

void listVolumes(QComboBox& list, const Scan& scan) {
  list.clear();
  for (std::int64_t volume = 0; volume < scan.source.volumes; ++volume) {
    list.addItem(QString("Volume %1 of %2").arg(volume + 1).arg(scan.source.volumes));
  }
}

QString channelName(const Scan& scan, int channel) {
  const QString number = QString::number(channel + 1);
  if (!scan.source.scene || channel >= std::ssize(scan.source.scene->info.bands)) return "Channel " + number;
  const QString name = text(scan.source.scene->info.bands[channel]);
  return name == number ? "Band " + number : name.left(64);
}

/// Each item holds its channel, or -1 for the brightness.
void listChannels(QComboBox& list, const Scan& scan) {
  const QStringList colours{"Red", "Green", "Blue"};
  list.clear();
  if (scan.source.colour) list.addItem("Brightness", -1);
  for (int channel = 0; channel < scan.source.channels; ++channel) {
    list.addItem(scan.source.colour && channel < 3 ? colours[channel] : channelName(scan, channel), channel);
  }
}

}  // namespace

QWidget* makeSourceBar(Session& session) {
  auto* bar = new QWidget;
  auto* volumes = new QComboBox;
  QComboBox* channels = new ChannelList;
  auto* suv = new QCheckBox("SUV");
  volumes->setObjectName("volumes");
  channels->setObjectName("channels");
  suv->setObjectName("suv");
  suv->setToolTip("Show PET as standardised uptake values, by body weight");
  auto* row = box<QHBoxLayout>(bar, {}, 6);
  for (QComboBox* list : {volumes, channels}) {
    list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    row->addWidget(list);
  }
  row->addWidget(suv);

  const auto reopen = [=, &session] {
    ReadOptions choice = session.document.scan()->choice;
    const int channel = channels->currentData().toInt();
    choice.volume =
        volumes->currentIndex() > 0 ? std::optional<std::int64_t>(volumes->currentIndex()) : std::nullopt;
    choice.channel = channel >= 0 ? std::optional<std::int64_t>(channel) : std::nullopt;
    choice.suv = suv->isChecked();
    reopenImage(session, choice);
  };
  for (QComboBox* list : {volumes, channels}) QObject::connect(list, &QComboBox::activated, bar, reopen);
  QObject::connect(suv, &QCheckBox::clicked, bar, reopen);

  follow(bar, {&session.document.scanChanged}, [=, &session] {
    const Scan& scan = *session.document.scan();
    listVolumes(*volumes, scan);
    listChannels(*channels, scan);
    volumes->setVisible(scan.source.volumes > 1);
    channels->setVisible(scan.source.channels > 1);
    suv->setVisible(scan.source.suvAvailable);
  });
  // After each job, so that a choice that could not be read falls back to what is shown.
  follow(bar, {&session.document.scanChanged, &session.jobs.changed}, [=, &session] {
    if (session.jobs.busy()) return;
    const ReadOptions& choice = session.document.scan()->choice;
    volumes->setCurrentIndex(static_cast<int>(choice.volume.value_or(0)));
    channels->setCurrentIndex(choice.channel ? channels->findData(static_cast<int>(*choice.channel)) : 0);
    channels->setToolTip(tooltipText(channels->currentText()));
    suv->setChecked(choice.suv);
  });
  return bar;
}

}  // namespace isofront::ui
