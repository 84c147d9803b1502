#pragma once

// Libraries that abort on damaged files run in a helper program, which answers one request at a time.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/base/progress.h"

namespace isofront {

/// The helper refused a request, crashed on it or hung. The message is a clause that names no file.
class HelperFailure : public Error {
 public:
  using Error::Error;
};

/// The caller's end. The helper is spawned at the first request, and again after a crash. For one thread.
class HelperProcess {
 public:
  /// `name` is a program that helperFile() finds.
  explicit HelperProcess(std::string name) : name_(std::move(name)) {}
  ~HelperProcess() { stop(); }
  HelperProcess(const HelperProcess&) = delete;
  HelperProcess& operator=(const HelperProcess&) = delete;

  /// Returns the reply, which is valid until the next request. `dataBytes` is about how much data the request
  /// handles; the helper's memory and time are capped in proportion. Throws HelperFailure, Cancelled (for
  /// which `progress` is asked while waiting), or Error if the helper is not installed.
  std::string_view ask(std::string_view request, std::uint64_t dataBytes, const Progress& progress = {});

 private:
  void start();
  void stop();
  void receive(char* bytes, std::size_t count, double seconds, const Progress& progress) const;

  std::string name_;
  std::string reply_;
  int process_ = 0;
  int socket_ = -1;
};

/// The helper's main loop. The message of an exception from `answer` reaches the caller as HelperFailure.
/// Whatever the helper prints is dropped, since libraries print patients' data.
int serveRequests(const std::function<std::string(const std::string& request)>& answer);

}  // namespace isofront
