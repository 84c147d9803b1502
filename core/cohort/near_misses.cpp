#include "core/cohort/near_misses.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/io/files/file_names.h"

namespace isofront {
namespace {

namespace fs = std::filesystem;

/// "Scans/Case_007" becomes "/scans/case7".
std::string looseName(const std::string& name) {
  const std::string text = foldedName(name) + '/';
  const auto isDigit = [](char character) { return character >= '0' && character <= '9'; };
  std::string loose = text.starts_with('/') ? "" : "/";
  for (std::size_t place = 0; place + 1 < text.size(); ++place) {
    const bool afterDigit = !loose.empty() && isDigit(loose.back());
    const bool beforeDigit = isDigit(text[place + 1]);
    if (text[place] == '0' && !afterDigit && beforeDigit) continue;
    if (!std::string_view(" _-").contains(text[place])) {
      loose += text[place];
    } else if (afterDigit && beforeDigit) {
      loose += '_';
    }
  }
  return loose;
}

/// The last `count` parts of a loose name, or all that it has.
std::string lastParts(const std::string& loose, std::ptrdiff_t count) {
  std::size_t from = loose.size();
  for (; count > 0 && from > 0; --count) from = loose.rfind('/', from - 1);
  return loose.substr(from);
}

std::string withoutSuffix(const fs::path& path) {
  return path.parent_path() / imageName(path);
}

std::string differenceOf(const std::string& name, const fs::path& image) {
  if (name.size() > 2 && name.substr(1).starts_with(":/")) return "is a Windows path";
  if (name.contains('/') && fs::path(withoutSuffix(name)).filename() == imageName(image))
    return "has other folders or another suffix";
  return "differs from its name in case, zeros, separators or suffix";
}

}  // namespace

NearMisses::NearMisses(const SeedTable& table, const std::set<std::string>& claimed) : table_(table) {
  for (const auto& [name, rows] : table.rows()) {
    for (const std::string& loose : std::set{looseName(name), looseName(withoutSuffix(name))})
      names_[lastParts(loose, 1)].push_back({name, loose, claimed.contains(name)});
  }
}

bool NearMisses::namesAnother(const std::string& name, const fs::path& image) const {
  std::vector<fs::path> folders{table_.folder()};
  for (fs::path inner = image; inner.has_relative_path(); inner = inner.parent_path())
    folders.push_back(inner.parent_path());
  const std::string suffix = image.filename().string().substr(imageName(image).size());
  std::error_code absent;
  for (const fs::path& folder : folders) {
    for (const fs::path& file : {folder / name, folder / (name + suffix)}) {
      if (fs::exists(file, absent) && !fs::equivalent(file, image, absent)) return true;
    }
  }
  return false;
}

std::string NearMisses::describe(const fs::path& image) const {
  const std::vector<std::string> own = table_.namesOf(image);
  for (const std::string& loose :
       {looseName(withoutSuffix(image)), looseName(image.parent_path().filename())}) {
    const auto alike = names_.find(lastParts(loose, 1));
    if (alike == names_.end()) continue;
    // Where many images are called t1, their folders tell them apart, as far as this one's own rows go.
    std::ptrdiff_t parts = 1;
    if (alike->second.size() > 2) {
      parts = own.empty() ? 2 : PTRDIFF_MAX;
      for (const std::string& name : own) {
        const bool ofFolder = name == image.parent_path().filename();
        parts = std::min(parts, std::ranges::count(name, '/') + (ofFolder ? 2 : 1));
      }
    }
    for (const Name& name : alike->second) {
      if (name.claimed || !loose.ends_with(lastParts(name.loose, parts)) || namesAnother(name.written, image))
        continue;
      return fmt::format(
          "'{}' in the seeds seems meant for it, but {}. Write '{}', or remove those rows.", name.written,
          differenceOf(name.written, image),
          own.empty() ? (image.parent_path().filename() / image.filename()).string() : own.front());
    }
  }
  return {};
}

}  // namespace isofront
