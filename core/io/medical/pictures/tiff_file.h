#pragma once

#include <fmt/format.h>
#include <tiffio.h>

#include "core/io/medical/contents.h"

namespace isofront::medical {

/// An open file whose errors are kept rather than printed.
struct TiffFile {
  std::string error;
  TIFF* tiff = nullptr;

  TiffFile(const std::filesystem::path& path, const char* mode) {
    TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
    const auto keep = [](TIFF*, void* self, const char*, const char* format, va_list arguments) {
      char message[200];
      std::vsnprintf(message, sizeof message, format, arguments);
      if (self) static_cast<TiffFile*>(self)->error = message;
      return 1;
    };
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep, nullptr);
    tiff = TIFFOpenExt(path.c_str(), mode, options);
    TIFFOpenOptionsFree(options);
    require(tiff != nullptr);
  }
  ~TiffFile() { TIFFClose(tiff); }
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  void require(bool done) const {
    if (!done)
      throw Unreadable(fmt::format("it is truncated or damaged ({}). Copy or export it again", error));
  }
  template <class T>
  [[nodiscard]] T field(std::uint32_t tag, T value = {}) const {
    TIFFGetField(tiff, tag, &value);
    return value;
  }
};

}  // namespace isofront::medical
