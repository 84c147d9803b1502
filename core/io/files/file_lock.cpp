#include "core/io/files/file_lock.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/base/error.h"

namespace isofront {

FileLock::FileLock(const std::filesystem::path& path, Wait wait)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  while (descriptor_ >= 0) {
    held_ = flock(descriptor_, wait == Wait::Yes ? LOCK_EX : LOCK_EX | LOCK_NB) == 0;
    if (held_ || errno == EWOULDBLOCK) return;
    if (errno != EINTR) break;
  }
  const std::string cause = std::generic_category().message(errno);
  if (descriptor_ >= 0) close(descriptor_);
  throw Error(fmt::format("Cannot lock '{}': {}.", path.string(), cause));
}

FileLock::~FileLock() {
  close(descriptor_);
}

}  // namespace isofront
