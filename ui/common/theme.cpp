#include "ui/common/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>

namespace isofront::ui {
namespace {

class WorkbenchStyle : public QProxyStyle {
 public:
  WorkbenchStyle() : QProxyStyle("Fusion") {}

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* result) const override {
    if (hint == SH_Slider_AbsoluteSetButtons) return Qt::LeftButton;  // A click jumps there.
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup) return 0;
    if (hint == SH_UnderlineShortcut || hint == SH_EtchDisabledText) return 0;
    return QProxyStyle::styleHint(hint, option, widget, result);
  }

  QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& picture,
                              const QStyleOption* option) const override {
    if (mode != QIcon::Disabled) return QProxyStyle::generatedIconPixmap(mode, picture, option);
    QPixmap faded = picture;
    QPainter painter(&faded);
    painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
    painter.fillRect(faded.rect(), translucent(colour::kCanvas, 90));
    painter.end();
    return faded;
  }

  QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
    switch (which) {
      case SP_ArrowBack:
        return icon("left");
      case SP_ArrowForward:
        return icon("right");
      case SP_FileDialogToParent:
        return icon("up");
      case SP_FileDialogNewFolder:
        return icon("add");
      case SP_ToolBarHorizontalExtensionButton:
        return icon("right");
      default:
        return QProxyStyle::standardIcon(which, option, widget);
    }
  }
};

QPalette darkPalette() {
  QPalette palette{QColor(colour::kRaised), QColor(colour::kPanel)};
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                          QPalette::HighlightedText}) {
    palette.setColor(role, colour::kText);
    palette.setColor(QPalette::Disabled, role, colour::kFaint);
  }
  palette.setColor(QPalette::Base, colour::kField);
  palette.setColor(QPalette::AlternateBase, colour::kPanel);
  palette.setColor(QPalette::Highlight, colour::kSelected);
  palette.setColor(QPalette::Link, colour::kAccent);
  palette.setColor(QPalette::PlaceholderText, colour::kMuted);
  return palette;
}

QString styleSheet() {
  QFile file(":/style.qss");
  QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
  using namespace colour;
  const std::pair<const char*, QRgb> names[] = {
      {"@canvas", kCanvas}, {"@field", kField},       {"@panel", kPanel},     {"@raised", kRaised},
      {"@line", kLine},     {"@faint", kFaint},       {"@muted", kMuted},     {"@text", kText},
      {"@accent", kAccent}, {"@selected", kSelected}, {"@warning", kWarning}, {"@failure", kFailure}};
  for (const auto& [name, value] : names) sheet.replace(name, QColor(value).name());
  return sheet;
}

}  // namespace

QIcon icon(const QString& name) {
  return name.isEmpty() ? QIcon() : QIcon(":/icons/" + name + ".svg");
}

void applyTheme() {
  QApplication::setStyle(new WorkbenchStyle);
  QApplication::setPalette(darkPalette());
  QFont font = QApplication::font();
  font.setPixelSize(12);
  QApplication::setFont(font);
  qApp->setStyleSheet(styleSheet());
  QApplication::setWindowIcon(icon("isofront"));
}

}  // namespace isofront::ui
