#include "core/project/next_case.h"

#include <fmt/format.h>

#include <cstring>

#include "core/base/text.h"
#include "core/document/importing.h"
#include "core/document/opening.h"
#include "core/io/files/file_names.h"

namespace isofront {
namespace {

constexpr std::array kMaskEndings{"_labels", "_mask", "_seg", ".seg"};

Paths visibleEntries(const std::filesystem::path& folder) {
  Paths entries;
  std::error_code unreadable;
  for (const std::filesystem::path& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    if (!entry.filename().string().starts_with('.')) entries.push_back(entry);
  }
  return entries;
}

bool isCaseFile(const std::filesystem::path& file) {
  constexpr std::array kSuffixes{".nii", ".nii.gz", ".nrrd", ".nhdr", ".mha", ".mhd",  ".mgz", ".hdr",
                                 ".dcm", ".png",    ".tif",  ".tiff", ".jpg", ".jpeg", ".bmp"};
  const auto endsIn = [](const std::string& text, const auto& endings) {
    return std::ranges::any_of(
        endings, [lower = lowerCase(text)](const char* ending) { return lower.ends_with(ending); });
  };
  return endsIn(file.string(), kSuffixes) && !endsIn(imageName(file), kMaskEndings);
}

/// What the next case takes over.
struct CarriedOver {
  LabelSet labels;
  std::int32_t current = 1;
  Appearance appearance;
  Parameters parameters;
  FilterChain filters;
  Filtering::Result fed;
  bool onLayer = false;  ///< The thresholds are in the values of a layer, which stays behind.
};

void beginCase(Session& session, const std::shared_ptr<const Scan>& scan, const CarriedOver& carried) {
  beginWith(session, scan);
  LabelSet labels(scan->image.geometry());
  for (const Label& label : carried.labels.labels()) labels.setStyle(label.style);
  session.document.editLabels("Keep Labels", labels);
  session.document.setCurrentLabel(carried.current);
  session.view.setAppearance(carried.appearance);
  session.filtering.setChain(carried.filters);
  if (carried.fed) session.filtering.feed(carried.fed);
  session.segmenter.setParameters(carried.parameters);
  if (carried.onLayer) session.segmenter.forgetIntensities();
  session.document.history.clear();
}

/// Null, with a warning, where it cannot be read: one bad file must not bar the way to those behind it.
std::shared_ptr<const Scan> readCase(const std::filesystem::path& path, ReadOptions choice,
                                     const Progress& progress, Warnings& warnings) {
  choice.series.clear();
  choice.window.reset();
  try {
    Warnings own;
    auto scan = readScan(path, choice, progress, own);
    warnings.append_range(own);
    return scan;
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& failure) {
    warnings.push_back(fmt::format("Skipped {}. {}", imageName(path), failure.what()));
    return nullptr;
  }
}

}  // namespace

std::filesystem::path caseOf(const Scan& scan) {
  const std::filesystem::path path = scan.path.has_filename() ? scan.path : scan.path.parent_path();
  const bool oneOfMany =
      scan.source.dicom && scan.source.files.size() > 1 && !std::filesystem::is_directory(path);
  return oneOfMany ? path.parent_path() : path;
}

Paths casesAround(const std::filesystem::path& image) {
  std::error_code absent;
  const bool series = std::filesystem::is_directory(image, absent);
  Paths cases{image};
  for (const std::filesystem::path& entry : visibleEntries(image.parent_path())) {
    const bool folder = std::filesystem::is_directory(entry, absent);
    const bool results = entry.filename() == "masks" || entry.filename() == "labels";
    if (entry != image && (series ? folder && !results : !folder && isCaseFile(entry)))
      cases.push_back(entry);
  }
  if (cases.size() == 1) {
    for (const std::filesystem::path& folder : visibleEntries(image.parent_path().parent_path())) {
      const std::filesystem::path namesake = folder / image.filename();
      if (namesake != image && std::filesystem::exists(namesake, absent) && namesake != maskOfCase(image))
        cases.push_back(namesake);
    }
  }
  std::ranges::sort(cases, [](const auto& first, const auto& second) {
    return strverscmp(first.c_str(), second.c_str()) < 0;
  });
  return cases;
}

std::filesystem::path maskOfCase(const std::filesystem::path& image) {
  const std::filesystem::path folder = image.parent_path();
  const std::string name = imageName(image);
  Paths places{folder, folder / "labels", folder / "masks"};
  if (const std::string own = folder.filename().string(); own.starts_with("images")) {
    for (const char* kind : {"labels", "masks"})
      places.push_back(folder.parent_path() / (kind + own.substr(std::strlen("images"))));
  }
  for (const std::filesystem::path& place : places) {
    std::vector<std::string> names;
    names.reserve(kMaskEndings.size() + 1);
    for (const char* ending : kMaskEndings) names.push_back(name + ending);
    if (place != folder) names.push_back(name);
    for (const std::string& stem : names) {
      for (const char* suffix : {".seg.nrrd", ".nii.gz", ".nii", ".nrrd", ".mha", ".dcm", ".png", ".tif"}) {
        std::error_code absent;
        if (std::filesystem::is_regular_file(place / (stem + suffix), absent)) return place / (stem + suffix);
      }
    }
  }
  return {};
}

void openNextCase(Session& session, Keeper& keeper, const RecipeKeeper& recipes, int places) {
  CarriedOver carried{session.document.labels(),         session.document.currentLabel().style.value,
                      session.view.appearance(),         session.segmenter.parameters(),
                      session.filtering.chain(),         session.filtering.fed(),
                      session.layers.driver() != nullptr};
  // Accepting a front clears its thresholds.
  if (recipes.exists() && !session.segmenter.seeded()) carried.parameters = recipes.chosenParameters();
  const auto work = [&session, &keeper, places, carried, guard = guardLaterEdits(session.document),
                     shown = session.document.scan()](const Progress& progress) -> Jobs::Finish {
    const std::filesystem::path present = caseOf(*shown);
    const Paths cases = casesAround(present);
    Warnings warnings;
    for (std::ptrdiff_t place = std::ranges::find(cases, present) - cases.begin() + places;
         place >= 0 && place < std::ssize(cases); place += places) {
      const std::filesystem::path& path = cases[place];
      const std::string news = fmt::format("Case {} of {}: {}.", place + 1, cases.size(), imageName(path));
      if (const auto project = path.parent_path() / (imageName(path) + Project::kSuffix);
          std::filesystem::exists(project)) {
        return [=, &session, &keeper] {
          guard();
          keeper.open({.path = project, .opened = [=, &session] { session.report(news, warnings); }});
        };
      }
      const auto scan = readCase(path, shown->choice, progress.stage(0, 0.8), warnings);
      if (!scan) continue;
      CarriedOver next = carried;
      if (carried.fed) {
        session.compute.runAndWait([&](Device& device) {
          next.fed = filterWhole(device, *scan, carried.fed->chain, progress.stage(0.8, 1));
        });
      }
      if (carried.onLayer) warnings.emplace_back("The solver sees the image, not the last case's layer.");
      return [=, &session, mask = maskOfCase(path)] {
        guard();
        beginCase(session, scan, next);
        session.report(news, warnings);
        if (!mask.empty()) importLabels(session, mask);
      };
    }
    return [&session, places, warnings] {
      session.report(fmt::format("This is the {} case.", places > 0 ? "last" : "first"), warnings);
    };
  };
  session.jobs.start(places > 0 ? "Opening the next case" : "Opening the previous case", work);
}

}  // namespace isofront
