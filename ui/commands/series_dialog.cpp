#include <QDialog>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>

#include "ui/commands/file_dialogs.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

QIcon seriesThumbnail(const Image& image) {
  constexpr int kEdge = 160;
  QPixmap square(kEdge, kEdge);
  square.fill(colour::kCanvas);
  if (!image.empty()) {
    const Size& size = image.geometry().size;
    const QImage grey(image.voxels<std::uint8_t>().data(), static_cast<int>(size[0]),
                      static_cast<int>(size[1]), size[0], QImage::Format_Grayscale8);
    const QImage fitted = grey.scaled(square.size(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
    QPainter(&square).drawImage((kEdge - fitted.width()) / 2, (kEdge - fitted.height()) / 2, fitted);
  }
  QIcon made(square);
  made.addPixmap(square, QIcon::Selected);
  return made;
}

QString seriesCaption(const DicomSeries& series) {
  const QString name = series.description.empty() ? "No description" : text(series.description).simplified();
  QString facts = QString("Series %1  ·  %2  ·  %3 × %4 × %5")
                      .arg(QString::number(series.number), text(series.modality))
                      .arg(series.size[0])
                      .arg(series.size[1])
                      .arg(series.size[2]);
  if (series.volumes > 1) facts += QString("  ·  %1 volumes").arg(series.volumes);
  return name + "\n" + facts + (series.refusal.empty() ? "" : "\nCannot be opened: " + text(series.refusal));
}

}  // namespace

void askForSeries(QWidget* parent, const std::vector<DicomSeries>& series,
                  const std::function<void(const std::string& uid)>& chosen) {
  auto* dialog = new QDialog(parent);
  dialog->setObjectName("seriesDialog");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Choose a Series");
  dialog->resize(560, 480);
  auto* list = new QListWidget;
  list->setObjectName("series");
  list->setIconSize({80, 80});
  list->setWordWrap(true);
  list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  std::int64_t mostSlices = 0;
  for (const DicomSeries& one : series) {
    auto* item = new QListWidgetItem(seriesThumbnail(one.thumbnail), seriesCaption(one), list);
    if (!one.refusal.empty()) {
      item->setFlags(Qt::NoItemFlags);
    } else if (one.size[2] > mostSlices) {
      mostSlices = one.size[2];
      list->setCurrentItem(item);
    }
  }
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
  buttons->button(QDialogButtonBox::Open)->setEnabled(mostSlices > 0);
  auto* rows = box<QVBoxLayout>(dialog, {16, 14, 16, 14}, 10);
  rows->addWidget(plainLabel(QString("This folder holds %1 series.").arg(series.size())));
  rows->addWidget(list, 1);
  rows->addWidget(buttons);

  QObject::connect(list, &QListWidget::itemDoubleClicked, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, parent, [list, series, chosen] {
    if (list->currentRow() >= 0) chosen(series[list->currentRow()].uid);
  });
  dialog->open();
}

}  // namespace isofront::ui
