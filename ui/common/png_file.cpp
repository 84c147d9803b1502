#include "ui/common/png_file.h"

#include <QBuffer>

#include "core/base/error.h"
#include "core/io/files/safe_write.h"

namespace isofront::ui {

void writePng(const std::filesystem::path& target, const QImage& picture) {
  requireSuffix(target, {".png"});
  QBuffer bytes;
  if (!picture.save(&bytes, "PNG")) throw Error("The picture could not be encoded as PNG.");
  writeSafely(target, bytes.data().toStdString());
}

}  // namespace isofront::ui
