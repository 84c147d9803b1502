#include "core/io/medical/arrays/detached.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/io/medical/arrays/text_header.h"

namespace isofront::medical {
namespace {

/// The data file of the pair that `header` is about to replace, if it is named as writeDetached() names them.
std::filesystem::path replacedDataFile(const std::filesystem::path& header, const std::string& stem) {
  if (!std::filesystem::is_regular_file(header)) return {};
  const std::string text = InputFile(header).text(0, kLongestHeader);
  const std::size_t start = text.rfind(" " + stem);
  if (start == std::string::npos) return {};
  const std::string name(trim(std::string_view(text).substr(start)));
  const bool ours =
      name.ends_with(".raw") && name.find_first_not_of("-0123456789", stem.size()) == name.size() - 4;
  return ours ? header.parent_path() / name : std::filesystem::path();
}

}  // namespace

void writeDetached(const Output& output, const std::function<std::string(const std::string&)>& header) {
  // The name must survive a line of the header, where % and line ends have a meaning.
  std::string stem(trim(output.target.stem().string()));
  std::ranges::replace_if(
      stem, [](unsigned char letter) { return letter < ' ' || letter == '%' || letter == '\\'; }, '_');
  if (stem.starts_with("LIST")) stem.front() = 'l';
  const auto folder = output.target.parent_path();
  std::string name = stem + ".raw";
  for (int n = 1; std::filesystem::exists(std::filesystem::symlink_status(folder / name)); ++n) {
    name = fmt::format("{}-{}.raw", stem, n);
  }
  const auto replaced = replacedDataFile(output.target, stem);

  PendingFile headerFile(output.target);
  PendingFile dataFile(folder / name);
  writeSamples(output, {}, Packing::None, [&](std::span<const std::byte> bytes) { dataFile.append(bytes); });
  headerFile.append(header(name));
  dataFile.commit();
  std::error_code ignored;
  try {
    headerFile.commit();
  } catch (const Error&) {
    std::filesystem::remove(folder / name, ignored);
    throw;
  }
  // A header of the other format may share the old data file.
  const auto twin =
      std::filesystem::path(output.target).replace_extension(output.suffix == ".mhd" ? ".nhdr" : ".mhd");
  const auto isReplaced = [&](const auto& file) {
    return std::filesystem::equivalent(file, replaced, ignored);
  };
  const bool needed =
      isReplaced(folder / name) || isReplaced(replacedDataFile(twin, stem)) ||
      (output.options.source && std::ranges::any_of(output.options.source->files, isReplaced));
  if (!replaced.empty() && !needed) std::filesystem::remove(replaced, ignored);
}

}  // namespace isofront::medical
