#pragma once

#include <QString>
#include <filesystem>
#include <functional>
#include <vector>

#include "core/base/parameters.h"
#include "core/document/document.h"

class QWidget;

// No dialog blocks: each calls back if the user makes a choice.

namespace isofront::ui {

struct FileKind {
  QString name;
  QStringList suffixes;  ///< Such as ".nii.gz". None stands for any file.
};
/// The images that can be opened.
std::vector<FileKind> imageKinds();

using PathChosen = std::function<void(const std::filesystem::path&)>;

void askForFile(QWidget* parent, const QString& title, const QString& folder,
                const std::vector<FileKind>& kinds, const PathChosen& chosen);
void askForFolder(QWidget* parent, const QString& title, const QString& folder, const PathChosen& chosen);
/// How the names of an image's results begin: beside it, where Next Case looks for them.
QString resultStem(const Scan& scan);
/// `proposal` is a path without a suffix. The suffix follows the chosen kind, unless the user types one.
void askForTarget(QWidget* parent, const QString& title, const QString& proposal,
                  const std::vector<FileKind>& kinds, const PathChosen& chosen);

void askForSeries(QWidget* parent, const std::vector<DicomSeries>& series,
                  const std::function<void(const std::string& uid)>& chosen);

void askForParameters(QWidget* parent, const QString& title, const Document& document,
                      const ParameterList& list, const Parameters& values,
                      const std::function<void(const Parameters&)>& chosen);

struct Answer {
  QString caption;
  std::function<void()> act;
};
/// Offers the answers and Cancel, which is the default.
void askQuestion(QWidget* parent, const QString& question, const QString& detail,
                 const std::vector<Answer>& answers);

}  // namespace isofront::ui
