#include "ui/commands/device_commands.h"

#include "ui/common/listen.h"
#include "ui/common/wording.h"

namespace isofront::ui {

void addDeviceCommands(Session& session, QMenu& menu) {
  menu.setToolTipsVisible(true);
  const auto tick = [&session, &menu] {
    for (QAction* action : menu.actions())
      action->setChecked(session.compute.info() && action->data() == session.compute.info()->index);
  };
  QObject::connect(&menu, &QMenu::aboutToShow, &menu, tick);
  follow(&menu, {&session.compute.started}, [&session, &menu, tick] {
    menu.clear();
    for (const DeviceInfo& device : session.compute.devices()) {
      const QString caption =
          QString("%1: %2").arg(device.gpu ? "GPU" : "CPU", captionText(text(device.name)));
      const QString help = QString("%1, %2 compute units, %3 MiB")
                               .arg(text(device.platform), countText(device.computeUnits),
                                    countText(device.memoryBytes >> 20));
      QAction* action = addCommand(menu, {"chooseDevice", caption, {}, {}, tooltipText(help)},
                                   [&session, index = device.index] { session.compute.switchTo(index); });
      action->setCheckable(true);
      action->setData(device.index);
    }
    if (menu.isEmpty()) menu.addAction("No OpenCL device has started")->setEnabled(false);
    tick();
  });
}

}  // namespace isofront::ui
