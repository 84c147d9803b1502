#include "core/base/pages.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include "core/base/error.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace isofront {
namespace {

// AddressSanitizer knows no bounds of mapped memory, unless it is told of margins.
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t kMargin = 4096;
void guardMargins(std::byte* start, std::size_t bytes, bool guarded) {
  const auto mark = guarded ? __asan_poison_memory_region : __asan_unpoison_memory_region;
  mark(start - kMargin, kMargin);
  mark(start + bytes, kMargin + (-bytes & 7));
}
#else
constexpr std::size_t kMargin = 0;
void guardMargins(std::byte* /*start*/, std::size_t /*bytes*/, bool /*guarded*/) {}
#endif

}  // namespace

std::shared_ptr<std::byte> allocatePages(std::size_t bytes) {
  void* pages =
      mmap(nullptr, bytes + 2 * kMargin, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr): the constant is the system's.
    throw Error(fmt::format(
        "There is not enough memory for {} MiB more. Close other programs or crop the image.", bytes >> 20));
  }
  // Volumes are written from end to end, where faulting in small pages takes longer than the writing.
  madvise(pages, bytes, MADV_HUGEPAGE);
  std::byte* first = static_cast<std::byte*>(pages) + kMargin;
  guardMargins(first, bytes, true);
  return {first, [bytes](std::byte* start) {
            guardMargins(start, bytes, false);
            munmap(start - kMargin, bytes + 2 * kMargin);
          }};
}

}  // namespace isofront
