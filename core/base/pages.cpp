#include "core/base/pages.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include "core/base/error.h"

namespace isofront {

std::shared_ptr<std::byte> allocatePages(std::size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr): the constant is the system's.
    throw Error(fmt::format(
        "There is not enough memory for {} MiB more. Close other programs or crop the image.", bytes >> 20));
  }
  // Volumes are written from end to end, where faulting in small pages takes longer than the writing.
  madvise(pages, bytes, MADV_HUGEPAGE);
  return {static_cast<std::byte*>(pages), [bytes](std::byte* start) { munmap(start, bytes); }};
}

}  // namespace isofront
