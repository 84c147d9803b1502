#include "core/io/files/file_names.h"

#include "core/base/text.h"

namespace isofront {

std::string suffixOf(const std::filesystem::path& path) {
  return lowerCase(path.extension().string());
}

std::string imageName(const std::filesystem::path& path) {
  const std::filesystem::path file = path.has_filename() ? path.filename() : path.parent_path().filename();
  std::error_code unknown;
  if (std::filesystem::is_directory(path, unknown)) return file.string();  // Its dots are no suffix.
  return (suffixOf(file) == ".gz" ? file.stem() : file).stem().string();
}

}  // namespace isofront
