#include "ui/commands/device_check.h"

#include <QMessageBox>
#include <algorithm>

#include "core/selftest/selftest.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

QString checksMarkup(const std::vector<DeviceCheck>& checks) {
  const auto row = [](const QString& tag, const QStringList& cells) {
    QString markup;
    for (const QString& cell : cells)
      markup += QString("<%1 align=left style='padding: 2px 18px 2px 0; white-space: nowrap'>%2</%1>")
                    .arg(tag, cell);
    return "<tr>" + markup + "</tr>";
  };
  QString table = row("th", {"Phantom and model", "Result", "Dice", "Time", "Speed"});
  QString faults;
  for (const DeviceCheck& check : checks) {
    table += row("td", {text(check.name), check.passed() ? "Passed" : "<b>Failed</b>",
                        QString::number(check.score.dice, 'f', 4), numberText(1e3 * check.seconds, 2) + " ms",
                        numberText(check.voxelsPerSecond() / 1e6, 2) + " million voxels/s"});
    if (!check.passed())
      faults += "<p>" + text(check.name) + ": " + shortText(check.fault, 300).toHtmlEscaped() + "</p>";
  }
  return "<table style='margin-top: 10px'>" + table + "</table>" + faults;
}

void showChecks(QWidget* window, const DeviceInfo& device, const std::vector<DeviceCheck>& checks) {
  const bool passed = std::ranges::all_of(checks, &DeviceCheck::passed);
  const QString markup = QString("<h3>%1</h3><p>%2<br>%3, driver %4</p>%5<p>%6</p>")
                             .arg(passed ? "This device works" : "This device failed",
                                  text(device.name).toHtmlEscaped(), text(device.platform).toHtmlEscaped(),
                                  text(device.driver).toHtmlEscaped(), checksMarkup(checks),
                                  passed ? "Each phantom gave its known answer, twice." : kFailedCheckAdvice);
  auto* dialog =
      new QMessageBox(QMessageBox::NoIcon, "Check This Device", markup, QMessageBox::Close, window);
  dialog->setTextInteractionFlags(Qt::TextSelectableByMouse);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->open();
}

}  // namespace

void addDeviceCheck(Session& session, QMenu& menu) {
  QWidget* window = menu.parentWidget()->window();
  const auto work = [&compute = session.compute, window](const Progress& progress) -> Jobs::Finish {
    DeviceInfo info;
    std::vector<DeviceCheck> checks;
    compute.runAndWait([&](Device& device) {
      info = device.info();
      checks = checkDevice(device, progress);
    });
    return [=] { showChecks(window, info, checks); };
  };
  addCommand(menu, {"checkDevice", "Check This Device"},
             [&session, work] { session.jobs.start("Checking the device", work); });
}

}  // namespace isofront::ui
