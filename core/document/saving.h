#pragma once

#include "core/document/session.h"

namespace isofront {

/// Starts a job that writes a file, unless that is one of Session::inputFiles(), and tells of it. `what`
/// completes "Saved …". `write` runs on the jobs' thread. `saved` follows a success, if the image is still
/// open.
void startSaving(Session& session, const std::filesystem::path& target, const std::string& what,
                 const std::function<Warnings(const Progress&)>& write,
                 const std::function<void()>& saved = {});

}  // namespace isofront
