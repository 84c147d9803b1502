// Built programs on disk. A file is named by a hash of all that the binary depends on, and begins with a hash
// of the binary, because drivers crash on damaged ones. Files appear by renaming, so processes can share
// them.

#include <fmt/format.h>

#include <fstream>
#include <random>
#include <sstream>

#include "core/base/error.h"
#include "core/compute/build_watch.h"
#include "core/compute/opencl.h"

namespace isofront {
namespace {

constexpr std::size_t kDigestLength = 16;

thread_local std::function<void(bool)> buildWatch;

std::string digest(std::string_view bytes) {
  return fmt::format("{:016x}", std::hash<std::string_view>()(bytes));
}

std::optional<cl::Program> loadProgram(const DeviceState& device, const std::filesystem::path& file,
                                       const std::string& options) {
  std::ostringstream stream;
  stream << std::ifstream(file, std::ios::binary).rdbuf();
  const std::string stored = stream.str();
  if (stored.size() <= kDigestLength) return std::nullopt;
  const std::string_view binary = std::string_view(stored).substr(kDigestLength);
  if (!stored.starts_with(digest(binary))) return std::nullopt;
  cl_int status = CL_SUCCESS;
  cl::Program program(device.context, {device.device}, {{binary.begin(), binary.end()}}, nullptr, &status);
  if (status != CL_SUCCESS || program.build(options.c_str()) != CL_SUCCESS) return std::nullopt;
  return program;
}

void storeProgram(const cl::Program& program, const std::filesystem::path& file) {
  const auto binaries = program.getInfo<CL_PROGRAM_BINARIES>();
  if (binaries.empty()) return;
  const std::string binary(binaries.front().begin(), binaries.front().end());
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  const std::filesystem::path temporary = fmt::format("{}.{:08x}", file.string(), std::random_device()());
  std::ofstream stream(temporary, std::ios::binary);
  stream << digest(binary) << binary;
  stream.close();
  if (stream) std::filesystem::rename(temporary, file, ignored);
  std::filesystem::remove(temporary, ignored);
}

}  // namespace

void watchBuilds(std::function<void(bool)> watch) {
  buildWatch = std::move(watch);
}

cl::Program buildProgram(const DeviceState& device, const std::string& text, const std::string& options) {
  const DeviceInfo& info = device.info;
  const std::string key =
      fmt::format("{}\n{}\n{}\n{}\n{}", info.platform, info.name, info.driver, options, text);
  const std::filesystem::path file = device.cacheFolder / "programs" / digest(key);
  const bool caching = !device.cacheFolder.empty();
  if (auto cached = caching ? loadProgram(device, file, options) : std::nullopt) return *cached;

  cl_int status = CL_SUCCESS;
  cl::Program program(device.context, text, false, &status);
  check(status, "creating a program");
  if (buildWatch) buildWatch(true);
  const bool built = program.build(options.c_str()) == CL_SUCCESS;
  if (built && caching) storeProgram(program, file);  // PoCL does most of its building here.
  if (buildWatch) buildWatch(false);
  if (!built) {
    throw DeviceError(
        fmt::format("{} could not build a kernel. Update its driver, or choose another device.\n{}",
                    info.name, program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.device)));
  }
  return program;
}

}  // namespace isofront
