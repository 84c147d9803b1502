#include "core/io/medical/contents.h"
#include "core/io/medical/output.h"

namespace isofront {
namespace medical {
Contents openTiff(const std::filesystem::path&) {
  throw Unreadable("TIFF is not supported yet");
}
Contents openPicture(const std::filesystem::path&, const std::string& format, const Progress&) {
  throw Unreadable(format + " is not supported yet");
}
Contents openDicom(const std::filesystem::path&, const ReadOptions&) {
  throw Unreadable("DICOM is not supported yet");
}
bool looksLikeDicom(std::string_view) {
  return false;
}
void writeTiff(const Output&) {
  throw Error("TIFF is not supported yet.");
}
}  // namespace medical
std::vector<DicomSeries> listDicomSeries(const std::filesystem::path&, bool, const Progress&) {
  return {};
}
}  // namespace isofront
