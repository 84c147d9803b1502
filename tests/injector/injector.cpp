#include "tests/injector/injector.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <string>

namespace isofront::test {
namespace {

enum Fault { kKill, kFull, kMemory, kLaunch, kInterrupt, kNone };
constexpr std::array<std::string_view, kNone> kNames{"kill", "full", "memory", "launch", "interrupt"};

std::atomic<int> armed = kNone;
std::atomic<int> target = 0;
std::atomic<int> calls = 0;

bool strikes(Fault fault) {
  if (armed != fault) return false;
  const int call = ++calls;
  return target > 0 && (call == target || (call > target && (fault == kFull || fault == kMemory)));
}

bool isWatched(const std::filesystem::path& file) {
  std::error_code ignored;
  return armed != kNone &&
         std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored)
             .string()
             .starts_with(std::filesystem::current_path(ignored).string());
}

void beforeStep(const std::filesystem::path& file) {
  if (!isWatched(file)) return;
  if (strikes(kKill)) raise(SIGKILL);
  if (strikes(kInterrupt)) raise(SIGINT);
}

bool findsDiskFull(int descriptor) {
  if (armed == kNone || descriptor <= STDERR_FILENO) return false;
  const std::string file = "/proc/self/fd/" + std::to_string(descriptor);
  beforeStep(file);
  const bool full = isWatched(file) && strikes(kFull);
  if (full) errno = ENOSPC;
  return full;
}

/// The function that this library hides.
template <class Function>
Function* hidden(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

const struct FromEnvironment {
  FromEnvironment() {
    const char* setting = std::getenv("ISOFRONT_FAULT");
    if (!setting) return;
    const std::string words = setting;
    unsetenv("ISOFRONT_FAULT");  // Helpers and the driver's linker run undisturbed.
    injectFault(words.substr(0, words.find(' ')), std::stoi(words.substr(words.find(' '))));
  }
  ~FromEnvironment() {
    if (armed != kNone) std::fprintf(stderr, "[%d calls]\n", countedCalls());
  }
} kFromEnvironment;

}  // namespace

void injectFault(std::string_view fault, int at) {
  armed = kNone;
  calls = 0;
  target = at;
  armed = static_cast<int>(std::ranges::find(kNames, fault) - kNames.begin());
}

int countedCalls() {
  return calls;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the system's names are reserved.
extern "C" {

ssize_t write(int descriptor, const void* bytes, size_t count) {
  return findsDiskFull(descriptor) ? -1 : hidden(::write, "write")(descriptor, bytes, count);
}

ssize_t pwrite64(int descriptor, const void* bytes, size_t count, off64_t at) {
  return findsDiskFull(descriptor) ? -1 : hidden(::pwrite64, "pwrite64")(descriptor, bytes, count, at);
}

size_t fwrite(const void* items, size_t size, size_t count, FILE* file) {
  return findsDiskFull(fileno(file)) ? 0 : hidden(::fwrite, "fwrite")(items, size, count, file);
}

int fsync(int descriptor) {
  return findsDiskFull(descriptor) ? -1 : hidden(::fsync, "fsync")(descriptor);
}

int fstatvfs(int descriptor, struct statvfs* disk) noexcept {
  const int status = hidden(::fstatvfs, "fstatvfs")(descriptor, disk);
  if (armed == kFull && target > 0 && calls >= target) disk->f_bavail = 0;
  return status;
}

int rename(const char* from, const char* to) noexcept {
  beforeStep(to);
  return hidden(::rename, "rename")(from, to);
}

int unlink(const char* file) noexcept {
  beforeStep(file);
  return hidden(::unlink, "unlink")(file);
}

int remove(const char* file) noexcept {
  beforeStep(file);
  return hidden(::remove, "remove")(file);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* status) {
  if (!strikes(kMemory))
    return hidden(::clCreateBuffer, "clCreateBuffer")(context, flags, bytes, host, status);
  *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return nullptr;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset,
                              const size_t* items, const size_t* group, cl_uint waits, const cl_event* events,
                              cl_event* event) {
  if (strikes(kInterrupt)) raise(SIGINT);
  if (strikes(kLaunch)) return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return hidden(::clEnqueueNDRangeKernel, "clEnqueueNDRangeKernel")(queue, kernel, axes, offset, items, group,
                                                                    waits, events, event);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace isofront::test
