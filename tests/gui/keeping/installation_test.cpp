#include <QIcon>
#include <QMessageBox>

#include "tests/gui/driver.h"

namespace isofront::test {

TEST_CASE_METHOD(Driver, "Check This Device shows the device, its driver and its speed") {
  choose("checkDevice");
  const std::string shown = dynamic_cast<QMessageBox&>(dialog()).text().toStdString();
  const DeviceInfo& device = session.compute.info().value();
  CHECK_THAT(shown, mentions("This device works") && mentions(device.name) && mentions(device.driver) &&
                        mentions("million voxels/s"));
  CHECK_THAT(shown, !mentions("Failed"));
}

TEST_CASE_METHOD(Driver, "Qt has the plug-in that draws the icons") {
  CHECK_FALSE(QIcon(":/icons/open.svg").pixmap(16).isNull());
}

}  // namespace isofront::test
