#include "ui/common/application.h"

#include <QAbstractSpinBox>
#include <QDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QSurfaceFormat>
#include <clocale>

#include "ui/common/theme.h"

namespace isofront::ui {
namespace {

/// Must come before QApplication's constructor.
char** prepareOpenGl(char** arguments) {
  QSurfaceFormat format;
  format.setVersion(3, 2);
  format.setProfile(QSurfaceFormat::CoreProfile);
  QSurfaceFormat::setDefaultFormat(format);
  return arguments;
}

bool endsTyping(const QEvent& event) {
  const int key = static_cast<const QKeyEvent&>(event).key();
  return key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape;
}

}  // namespace

Application::Application(int& count, char** arguments) : QApplication(count, prepareOpenGl(arguments)) {
  std::setlocale(LC_NUMERIC, "C");  // Qt takes the user's locale, in which C libraries misread numbers.
  setOrganizationName("isofront");
  setApplicationName("isofront");
  setApplicationDisplayName("Isofront");
  setApplicationVersion(ISOFRONT_VERSION);
  applyTheme();
}

bool Application::notify(QObject* receiver, QEvent* event) {
  const bool claim = event->type() == QEvent::ShortcutOverride;
  if ((!claim && event->type() != QEvent::KeyPress) || !endsTyping(*event)) {
    return QApplication::notify(receiver, event);
  }
  auto* number = qobject_cast<QAbstractSpinBox*>(receiver);
  if (claim && (number || qobject_cast<QLineEdit*>(receiver))) {
    event->accept();
    return true;
  }
  const bool handled = QApplication::notify(receiver, event);
  if (number && !qobject_cast<QDialog*>(number->window())) number->clearFocus();  // Single keys work again.
  return handled;
}

}  // namespace isofront::ui
