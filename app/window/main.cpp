// isofront: parses the arguments and shows the window.

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>

#include "app/window/arguments.h"
#include "core/document/opening.h"
#include "core/document/preparing.h"
#include "ui/common/application.h"
#include "ui/demo_capture.h"

namespace {

enum ExitStatus { kDone = 0, kFailed = 1, kWrongUsage = 2 };

int fail(const std::string& message, ExitStatus status) {
  std::fprintf(stderr, "isofront: %s\n", message.c_str());
  return status;
}

bool hasDisplay() {
  return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
         !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

int runWindow(int count, char** arguments) {
  using namespace isofront;
  using namespace isofront::usage;
  CLI::App program(kSummary, "isofront");
  std::vector<std::string> files;
  std::string demoFolder;
  DeviceOptions device;
  program.set_version_flag("--version", ISOFRONT_VERSION);
  auto* given = program.add_option(kFiles.name, files, kFiles.help);
  auto* demo = program.add_flag(kDemo.name)->description(kDemo.help)->excludes(given);
  auto* save = program.add_option(kSaveDemo.name, demoFolder, kSaveDemo.help);
  save->type_name(kSaveDemo.placeholder)->needs(demo);
  program.add_option(kDevice.name, device.request, kDevice.help)->type_name(kDevice.placeholder);
  try {
    program.parse(count, arguments);
  } catch (const CLI::Success& request) {
    return program.exit(request);
  } catch (const CLI::ParseError& error) {
    return fail(std::string(error.what()) + ". See --help.", kWrongUsage);
  }
  if (!hasDisplay()) return fail("There is no display. Use isofront-cli, or run it under xvfb-run.", kFailed);

  int qtCount = 1;  // Qt would take arguments such as -style for itself.
  const ui::Application application(qtCount, arguments);
  ui::MainWindow window(device);
  *demo ? openDemo(window.session()) : window.open({files.begin(), files.end()});
  window.show();
  if (!*save) {
    window.startAutosave();
    const Connection building = buildKernelsAhead(window.session());
    return ui::Application::exec();
  }
  for (const auto& path : ui::captureDemo(window, demoFolder)) std::puts(path.c_str());
  return kDone;
}

}  // namespace

int main(int count, char** arguments) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past the file size limit then fails with a message.
  try {
    return runWindow(count, arguments);
  } catch (const std::exception& error) {
    return fail(isofront::describeFailure(error), kFailed);
  }
}
