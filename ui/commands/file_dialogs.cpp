#include "ui/commands/file_dialogs.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QHeaderView>
#include <QMessageBox>
#include <QPushButton>
#include <QTreeView>

#include "core/document/opening.h"
#include "core/io/files/file_names.h"
#include "core/project/next_case.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/panels/parameter_form.h"

namespace isofront::ui {
namespace {

QString nameFilter(const FileKind& kind) {
  return kind.name + " (*" + kind.suffixes.join(" *") + ")";
}

QFileDialog* newFileDialog(QWidget* parent, const QString& title, const QString& folder,
                           const std::vector<FileKind>& kinds, const PathChosen& chosen) {
  auto* dialog = new QFileDialog(parent, title, folder);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setSupportedSchemes({"file"});
  QStringList filters;
  for (const FileKind& kind : kinds) filters << nameFilter(kind);
  if (!kinds.empty()) dialog->setNameFilters(filters);
  if (auto* files = dialog->findChild<QTreeView*>()) {  // Qt's own dialog, whose columns cut their text off.
    dialog->resize(QSize(860, 540).boundedTo(parent->window()->size()));
    files->header()->setStretchLastSection(false);
    files->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    files->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    files->header()->setResizeContentsPrecision(0);
  }
  QObject::connect(dialog, &QDialog::accepted, parent,
                   [dialog, chosen] { chosen(toPath(dialog->selectedFiles().value(0))); });
  return dialog;
}

}  // namespace

std::vector<FileKind> imageKinds() {
  // DICOM files often have no suffix, so all files show at first.
  return {{"All files", {}},
          {"NIfTI and Analyze", {".nii", ".nii.gz", ".hdr"}},
          {"NRRD", {".nrrd", ".nhdr"}},
          {"MetaImage", {".mha", ".mhd"}},
          {"DICOM", {".dcm", ".ima", "DICOMDIR"}},
          {"Radar scenes", {".tif", ".tiff", ".hdr", ".img", ".dim", ".safe", ".zip"}},
          {"Pictures", {".png", ".tif", ".tiff", ".jpg", ".jpeg", ".bmp"}}};
}

void askForFile(QWidget* parent, const QString& title, const QString& folder,
                const std::vector<FileKind>& kinds, const PathChosen& chosen) {
  QFileDialog* dialog = newFileDialog(parent, title, folder, kinds, chosen);
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->setOption(QFileDialog::HideNameFilterDetails);
  dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, const QString& folder, const PathChosen& chosen) {
  QFileDialog* dialog = newFileDialog(parent, title, folder, {}, chosen);
  dialog->setFileMode(QFileDialog::Directory);
  dialog->setOption(QFileDialog::ShowDirsOnly);
  dialog->open();
}

QString resultStem(const Scan& scan) {
  const std::filesystem::path image = caseOf(scan);
  return QDir(image == demoImagePath() ? QDir::homePath() : pathText(image.parent_path()))
      .filePath(pathText(imageName(image)));
}

/// The name is proposed without a suffix, because Qt replaces only the last part of one like ".nii.gz" when
/// the kind changes. The dialog adds the default suffix before it asks about replacing a file. A name with a
/// dot would pass for one with a suffix, so that alone is given its own.
void askForTarget(QWidget* parent, const QString& title, const QString& proposal,
                  const std::vector<FileKind>& kinds, const PathChosen& chosen) {
  const QFileInfo proposed(proposal);
  QFileDialog* dialog = newFileDialog(parent, title, proposed.path(), kinds, chosen);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(kinds.front().suffixes.front());
  const QString name = proposed.fileName();
  const bool dotted = name.contains('.');
  dialog->selectFile(dotted ? name + kinds.front().suffixes.front() : name);
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [=](const QString& filter) {
    const auto kind = std::ranges::find(kinds, filter, nameFilter);
    if (kind == kinds.end()) return;
    dialog->setDefaultSuffix(kind->suffixes.front());
    if (const QFileInfo typed(dialog->selectedFiles().value(0));
        dotted && typed.fileName().startsWith(name + '.'))
      dialog->selectFile(name + kind->suffixes.front());
  });
  dialog->open();
}

void askForParameters(QWidget* parent, const QString& title, const Document& document,
                      const ParameterList& list, const Parameters& values,
                      const std::function<void(const Parameters&)>& chosen) {
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  dialog->setMinimumWidth(380);
  auto* form = new ParameterForm(document, [](const Parameters&) {});
  form->setList(list, list.size());
  form->showValues(values, {});
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton("Continue", QDialogButtonBox::AcceptRole)->setDefault(true);
  auto* rows = box<QVBoxLayout>(dialog, {16, 14, 16, 14}, 14);
  rows->addWidget(form);
  rows->addWidget(buttons);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, parent, [form, chosen] { chosen(form->values()); });
  dialog->open();
}

void askQuestion(QWidget* parent, const QString& question, const QString& detail,
                 const std::vector<Answer>& answers) {
  auto* dialog = new QMessageBox(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setTextFormat(Qt::RichText);
  dialog->setText("<p><b>" + question.toHtmlEscaped() + "</b></p><p>" + detail.toHtmlEscaped() + "</p>");
  dialog->setDefaultButton(dialog->addButton(QMessageBox::Cancel));
  for (const Answer& answer : answers) {
    const QAbstractButton* button = dialog->addButton(answer.caption, QMessageBox::AcceptRole);
    QObject::connect(button, &QAbstractButton::clicked, parent, [parent, act = answer.act] {
      QMetaObject::invokeMethod(parent, act, Qt::QueuedConnection);  // Once the question has closed.
    });
  }
  dialog->open();
}

}  // namespace isofront::ui
