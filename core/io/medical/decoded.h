#pragma once

#include <cstring>

#include "core/io/decoder/protocol.h"
#include "core/io/files/helper_process.h"
#include "core/io/medical/contents.h"

namespace isofront::medical {

/// The decoder's pixels, valid until its next request.
struct Decoded {
  decoder::PixelLayout layout;
  const std::byte* samples = nullptr;
};

/// `bytes` is about how large the pixels are. Throws Unreadable.
inline Decoded decode(HelperProcess& helper, char request, const std::filesystem::path& path,
                      std::int64_t bytes, const Progress& progress) {
  std::string_view reply;
  try {
    reply = helper.ask(request + path.string(), bytes + std::filesystem::file_size(path), progress);
  } catch (const HelperFailure& failure) {
    throw Unreadable(failure.what());
  }
  Decoded decoded{.samples = reinterpret_cast<const std::byte*>(reply.data())};
  decoder::PixelLayout& layout = decoded.layout;
  std::memcpy(&layout, reply.substr(reply.size() - sizeof layout).data(), sizeof layout);
  const double stated = 1.0 * layout.columns * layout.rows * layout.frames * layout.channels * layout.bytes;
  if (stated <= 0 || stated > static_cast<double>(reply.size() - sizeof layout))
    failDamaged("it has too few pixels");
  return decoded;
}

}  // namespace isofront::medical
