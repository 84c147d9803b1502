// isofront-decoder: runs the libraries that may abort on a damaged file, away from the user's work.

#include <malloc.h>

#include "core/io/decoder/protocol.h"
#include "core/io/files/helper_process.h"

int main() {
  using namespace isofront::decoder;
  // GDCM takes and frees several copies of each slice. Fresh pages for each would cost as much as decoding.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  return isofront::serveRequests([](const std::string& request) {
    const char kind = request.at(0);
    const std::string path = request.substr(1);
    if (kind == kHeaderRequest || kind == kIdentityRequest)
      return dicomHeader(path, kind == kIdentityRequest);
    return kind == kDicomRequest ? dicomPixels(path) : picturePixels(path, kind == kJpegRequest);
  });
}
