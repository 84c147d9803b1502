#include "core/io/files/safe_write.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <libdeflate.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <mutex>
#include <random>
#include <set>

#include "core/base/error.h"
#include "core/base/text.h"

namespace isofront {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kWriteBlock = 1 << 20;
constexpr std::string_view kPendingMark = ".isofront-";
constexpr std::string_view kDiskFull = "the disk is full. Free some space or choose another folder";

std::string writeFailure(int error) {
  switch (error) {
    case ENOSPC:
    case EDQUOT:
      return std::string(kDiskFull);
    case EFBIG:
      return "the file would be larger than this disk or account allows. Choose another folder";
    case ENOENT:
    case ENOTDIR:
      return "its folder does not exist or takes no files. Create it or choose another";
    case EACCES:
    case EPERM:
    case EROFS:
      return "the folder is read-only. Choose another folder";
    default:
      return std::generic_category().message(error);
  }
}

/// Where a chain of symbolic links ends, even if nothing is there yet.
fs::path followLinks(fs::path path) {
  std::error_code error;
  for (int hops = 0; hops < 40 && fs::is_symlink(path, error); ++hops) {
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

/// The last two suffixes, by which libraries pick a format.
std::string formatSuffix(const fs::path& path) {
  const std::string both = path.stem().extension().string() + path.extension().string();
  return both.size() <= 32 ? both : path.extension().string();
}

/// Removes what killed saves have left beside `fresh`, whose time is that of the disk's own clock. A process
/// searches each folder once, since a cohort saves thousands of files to one.
void removeAbandoned(const fs::path& fresh) {
  static std::mutex guard;
  static std::set<fs::path> searched;
  if (const std::scoped_lock lock(guard); !searched.insert(fresh.parent_path()).second) return;
  std::error_code error;
  const auto now = fs::last_write_time(fresh, error);
  if (error) return;
  for (fs::directory_iterator entry(fresh.parent_path(), error); entry != fs::directory_iterator();
       entry.increment(error)) {
    if (!isPending(entry->path())) continue;
    const auto written = entry->last_write_time(error);
    if (!error && written < now - std::chrono::hours(1)) unlink(entry->path().c_str());
  }
}

}  // namespace

bool isPending(const fs::path& file) {
  const std::string name = file.filename();
  const std::size_t digitsEnd = name.find_first_not_of("0123456789abcdef", kPendingMark.size());
  return name.starts_with(kPendingMark) && std::min(digitsEnd, name.size()) == kPendingMark.size() + 16;
}

fs::path pendingName(const fs::path& target) {
  std::random_device random;
  return fmt::format("{}{:08x}{:08x}{}", kPendingMark, random(), random(), formatSuffix(target));
}

std::string requireSuffix(const fs::path& target, const std::vector<std::string>& suffixes) {
  const std::string name = lowerCase(target.filename().string());
  for (const std::string& suffix : suffixes) {
    if (name.ends_with(suffix)) return suffix;
  }
  throw UsageError(fmt::format("Cannot write '{}': its suffix picks the format, and must be one of {}.",
                               target.string(), fmt::join(suffixes, ", ")));
}

void checkOutput(const fs::path& target, const Paths& inputs) {
  for (const fs::path& input : inputs) {
    std::error_code absent;
    if (!fs::equivalent(target, input, absent)) continue;
    throw UsageError(
        fmt::format("The output '{}' would replace an input. Choose another name.", target.string()));
  }
  const PendingFile trial(target);
}

PendingFile::PendingFile(const fs::path& target) : shown_(target) {
  if (!target.has_filename()) fail("it names no file. Add a file name");
  target_ = followLinks(fs::absolute(target));
  struct stat old{};
  const bool replaces = stat(target_.c_str(), &old) == 0;
  if (!replaces && errno != ENOENT) failWithErrno();
  if (replaces && !S_ISREG(old.st_mode)) fail("it is a folder or a device. Choose another name");
  if (replaces && access(target_.c_str(), W_OK) != 0) fail("the file is read-only. Choose another name");

  temporary_ = target_.parent_path() / pendingName(target);
  descriptor_ = open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
  if (descriptor_ < 0) failWithErrno();
  if (replaces) {
    // Some file systems know neither owners nor permissions, which is no reason to fail.
    [[maybe_unused]] const int group =
        fchown(descriptor_, geteuid() == 0 ? old.st_uid : geteuid(), old.st_gid);
    fchmod(descriptor_, old.st_mode & 0777);
  }
  removeAbandoned(temporary_);
}

PendingFile::~PendingFile() {
  close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void PendingFile::fail(std::string_view cause) const {
  struct statvfs disk{};
  if (fstatvfs(descriptor_, &disk) == 0 && disk.f_blocks > 0 && disk.f_bavail == 0) cause = kDiskFull;
  if (cause.ends_with('.')) cause.remove_suffix(1);
  throw Error(fmt::format("Cannot write '{}': {}.", shown_.string(), cause));
}

void PendingFile::failWithErrno() const {
  fail(writeFailure(errno));
}

void PendingFile::append(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor_, bytes.data(), std::min(bytes.size(), kWriteBlock));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) failWithErrno();
    checksum_ = libdeflate_crc32(checksum_, bytes.data(), count);
    // The disk starts on this block while the next is copied, which shortens the final sync.
    if (count == kWriteBlock) sync_file_range(descriptor_, size_, count, SYNC_FILE_RANGE_WRITE);
    size_ += count;
    bytes = bytes.subspan(count);
  }
}

void PendingFile::verify() const {
  std::vector<char> block(std::min<std::size_t>(size_, kWriteBlock / 4));
  std::uint32_t checksum = 0;
  std::int64_t done = 0;
  while (done < size_) {
    const ssize_t count = pread(descriptor_, block.data(), block.size(), done);
    if (count <= 0) break;
    checksum = libdeflate_crc32(checksum, block.data(), count);
    done += count;
  }
  if (done != size_ || checksum != checksum_) fail("it did not read back as written. Check the disk");
}

void PendingFile::commit() {
  if (size_ == 0) {  // A library may have replaced the file by one of the same name.
    close(descriptor_);
    descriptor_ = open(temporary_.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor_ < 0) failWithErrno();
  }
  verify();
  if (fsync(descriptor_) != 0 || rename(temporary_.c_str(), target_.c_str()) != 0) failWithErrno();
  temporary_.clear();
  const int folder = open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

void writeSafely(const fs::path& target, std::string_view contents) {
  PendingFile file(target);
  file.append(contents);
  file.commit();
}

void writeSafely(const fs::path& target, const std::function<void(const fs::path&)>& write,
                 const std::function<bool(const fs::path&)>& verify) {
  PendingFile file(target);
  bool whole = false;
  try {
    write(file.path());
    whole = verify(file.path());
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    file.fail(error.what());
  }
  if (!whole) file.fail("it did not read back as written. Check the space left on the disk");
  file.commit();
}

}  // namespace isofront
