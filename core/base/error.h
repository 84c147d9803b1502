#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace isofront {

/// A failure that the user can act on. The message names the subject, the cause and the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The request itself is wrong: a value out of range, a seed outside the image, settings that contradict.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// The OpenCL driver or device failed. The same request may succeed on another device.
class DeviceError : public Error {
 public:
  using Error::Error;
};

/// The user stopped the job. Nothing was changed.
class Cancelled : public Error {
 public:
  Cancelled() : Error("Cancelled.") {}
  /// For a job that keeps what it has finished.
  explicit Cancelled(const std::string& state) : Error("Cancelled. " + state) {}
};

/// Whole sentences about a job that succeeded, for the caller to show.
using Warnings = std::vector<std::string>;

}  // namespace isofront
