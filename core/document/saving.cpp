#include "core/document/saving.h"

#include <fmt/format.h>

namespace isofront {

void startSaving(Session& session, const std::filesystem::path& target, const std::string& what,
                 const std::function<Warnings(const Progress&)>& write, const std::function<void()>& saved) {
  const std::string name = target.filename().string();
  const auto work = [=, &session, inputs = session.inputFiles(),
                     scan = session.document.scan()](const Progress& progress) {
    checkOutput(target, inputs);
    return [=, &session, warnings = write(progress)] {
      if (saved && scan == session.document.scan()) saved();
      session.report(fmt::format("Saved {} as {}.", what, name), warnings);
    };
  };
  session.jobs.start("Saving " + name, work);
}

}  // namespace isofront
