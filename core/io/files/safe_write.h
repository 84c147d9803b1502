#pragma once

// Every write goes to a hidden file beside the target, which is verified, synced and then renamed over it.
// After any failure, or a kill, the previous file is whole. A replaced file keeps its permissions, and a
// symbolic link keeps pointing at it. A later save to the folder removes hidden files that are an hour old.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace isofront {

using Paths = std::vector<std::filesystem::path>;

/// The first of `suffixes` (lower case, such as ".nii.gz") that ends the name in any case. Throws UsageError,
/// listing them, if none does.
std::string requireSuffix(const std::filesystem::path& target, const std::vector<std::string>& suffixes);

/// For a command to call before it computes. Throws UsageError if `target` is one of `inputs` under any name,
/// and Error if it cannot be written. Leaves nothing behind.
void checkOutput(const std::filesystem::path& target, const Paths& inputs = {});

/// A new hidden name that ends like the target's, for a file that must not outlast a kill for long.
std::filesystem::path pendingName(const std::filesystem::path& target);
bool isPending(const std::filesystem::path& file);

/// A file on its way to `target`. Unless commit() succeeds, it is removed and the target is untouched.
class PendingFile {
 public:
  explicit PendingFile(const std::filesystem::path& target);
  ~PendingFile();
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  /// For a library that writes by name, in place of append(). It exists, and ends like the target's name.
  [[nodiscard]] const std::filesystem::path& path() const { return temporary_; }
  void append(std::span<const std::byte> bytes);
  void append(std::string_view text) { append(std::as_bytes(std::span(text))); }
  /// Syncs, reads back what was appended, and renames.
  void commit();
  /// Throws the Error "Cannot write TARGET: CAUSE", where a full disk overrides the given cause.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  [[noreturn]] void failWithErrno() const;
  void verify() const;

  std::filesystem::path shown_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
  std::int64_t size_ = 0;
  std::uint32_t checksum_ = 0;
};

/// Writes a whole file from memory. Prefer it where a library can write to a string.
void writeSafely(const std::filesystem::path& target, std::string_view contents);

/// For a library that writes by name. Many report success on a full disk, so `verify` must read the file back
/// and return whether it is whole. What either throws becomes an Error that names the target.
void writeSafely(const std::filesystem::path& target,
                 const std::function<void(const std::filesystem::path& temporary)>& write,
                 const std::function<bool(const std::filesystem::path& temporary)>& verify);

}  // namespace isofront
