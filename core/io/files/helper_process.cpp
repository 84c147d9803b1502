#include "core/io/files/helper_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "core/io/files/helper_file.h"

#include "core/base/stopwatch.h"

namespace isofront {
namespace {

/// Leads each message on the socket, which is the helper's standard input.
struct Envelope {
  std::uint64_t length = 0;
  std::uint64_t detail = 0;  ///< In a request, the cap on memory. In a reply, 1 for a failure.
};

constexpr const char* kHelperCrashed = "it is damaged, and stopped the decoder";

bool sendAll(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

bool sendMessage(int socket, std::string_view body, std::uint64_t detail) {
  const Envelope envelope{body.size(), detail};
  return sendAll(socket, {reinterpret_cast<const char*>(&envelope), sizeof envelope}) &&
         sendAll(socket, body);
}

/// What RLIMIT_DATA already counts. Under a sanitizer that is terabytes.
std::uint64_t mappedDataBytes() {
  std::ifstream fields("/proc/self/statm");
  std::uint64_t pages = 0;
  for (int field = 0; field < 6; ++field) fields >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

bool receiveRequestPart(void* bytes, std::size_t count) {
  return count == 0 || recv(STDIN_FILENO, bytes, count, MSG_WAITALL) == static_cast<ssize_t>(count);
}

}  // namespace

void HelperProcess::start() {
  std::string program = helperFile(name_);
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw Error(fmt::format("Cannot start {}: {}.", name_, std::generic_category().message(errno)));
  }
  const int bufferBytes = 1 << 20;
  setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &bufferBytes, sizeof bufferBytes);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  // In a process group of its own it misses Ctrl-C, whose effect would be taken for a damaged file.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  char* arguments[] = {program.data(), nullptr};
  const int error = posix_spawn(&process_, program.c_str(), &files, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  if (error != 0) {
    close(ends[0]);
    throw Error(fmt::format("Cannot start {}: {}.", name_, std::generic_category().message(error)));
  }
  socket_ = ends[0];
  try {
    Envelope greeting;
    receive(reinterpret_cast<char*>(&greeting), sizeof greeting, 60, {});
  } catch (const HelperFailure&) {
    stop();
    throw Error(fmt::format("The program '{}' does not start. Run it to see why.", program));
  }
}

void HelperProcess::stop() {
  if (socket_ < 0) return;
  close(std::exchange(socket_, -1));
  kill(process_, SIGKILL);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) continue;
}

void HelperProcess::receive(char* bytes, std::size_t count, double seconds, const Progress& progress) const {
  const Stopwatch clock;
  while (count > 0) {
    pollfd waiting{.fd = socket_, .events = POLLIN};
    if (poll(&waiting, 1, 100) <= 0) {
      progress.report(0);
      if (clock.seconds() > seconds)
        throw HelperFailure("decoding it does not end, so it is probably damaged");
      continue;
    }
    const ssize_t received = recv(socket_, bytes, count, 0);
    if (received < 0 && errno == EINTR) continue;
    if (received <= 0) throw HelperFailure(kHelperCrashed);
    bytes += received;
    count -= received;
  }
}

std::string_view HelperProcess::ask(std::string_view request, std::uint64_t dataBytes,
                                    const Progress& progress) {
  if (socket_ < 0) start();
  const std::uint64_t memoryCap = (std::uint64_t{512} << 20) + 16 * dataBytes;
  const double seconds = 60 + static_cast<double>(dataBytes) / 1e6;
  Envelope envelope;
  try {
    if (!sendMessage(socket_, request, memoryCap)) throw HelperFailure(kHelperCrashed);
    receive(reinterpret_cast<char*>(&envelope), sizeof envelope, seconds, progress);
    if (envelope.length > memoryCap) throw HelperFailure(kHelperCrashed);
    reply_.resize(envelope.length);
    receive(reply_.data(), reply_.size(), seconds, progress);
  } catch (...) {
    stop();
    throw;
  }
  if (envelope.detail != 0) throw HelperFailure(reply_);
  return reply_;
}

int serveRequests(const std::function<std::string(const std::string&)>& answer) {
  prctl(PR_SET_DUMPABLE, 0);  // A core dump would be slow, and would hold patients' data.
  rlimit inherited{};
  getrlimit(RLIMIT_DATA, &inherited);
  const std::uint64_t atStart = mappedDataBytes();
  if (!sendMessage(STDIN_FILENO, {}, 0)) {
    fmt::print(stderr, "Isofront starts this program by itself.\n");
    return 2;
  }
  for (Envelope envelope; receiveRequestPart(&envelope, sizeof envelope);) {
    const rlimit cap{std::min<rlim_t>(inherited.rlim_cur, atStart + envelope.detail), inherited.rlim_max};
    setrlimit(RLIMIT_DATA, &cap);
    std::string request(envelope.length, '\0');
    if (!receiveRequestPart(request.data(), request.size())) break;
    try {
      sendMessage(STDIN_FILENO, answer(request), 0);
    } catch (const std::bad_alloc&) {
      sendMessage(STDIN_FILENO, "it is damaged, or needs more memory than there is", 1);
    } catch (const std::exception& error) {
      sendMessage(STDIN_FILENO, error.what(), 1);
    }
  }
  return 0;
}

}  // namespace isofront
