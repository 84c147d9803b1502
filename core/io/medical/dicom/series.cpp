// Opening a folder, a DICOMDIR or one file of a series, and listing the series of a folder.

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/io/medical/dicom/stack.h"

namespace isofront {
namespace medical {
namespace {

using SeriesFiles = std::vector<const DicomFile*>;

/// The headers of a folder, and the decoders that read them.
struct DicomFolder {
  Decoders decoders;
  std::vector<DicomFile> files;
  std::vector<SeriesFiles> series;  ///< By study and number.
  SeriesFiles strays;               ///< Too damaged to tell their series.

  void groupBySeries() {
    std::map<std::string, SeriesFiles> byUid;
    for (const DicomFile& file : files) {
      if (file.isImage())
        (file.damage.empty() || file.has(Tag::kSeriesUid) ? byUid[file.text(Tag::kSeriesUid)] : strays)
            .push_back(&file);
    }
    for (auto& [uid, members] : byUid) {
      // A file that was cut within its UID is alone in its series.
      const auto next = byUid.upper_bound(uid);
      const bool cut = !members[0]->damage.empty() && next != byUid.end() && next->first.starts_with(uid) &&
                       !members[0]->has(Tag::kRows);
      if (cut) strays.append_range(members);
      if (!cut) series.push_back(members);
    }
    std::ranges::stable_sort(series, {}, [](const SeriesFiles& one) {
      return std::pair(one[0]->text(Tag::kStudyUid), one[0]->whole(Tag::kSeriesNumber));
    });
  }

  /// With the strays beside it, any of which may be one of its slices.
  [[nodiscard]] SeriesFiles withStrays(SeriesFiles members) const {
    const auto folder = members[0]->path.parent_path();
    std::ranges::copy_if(strays, std::back_inserter(members),
                         [&](const DicomFile* stray) { return stray->path.parent_path() == folder; });
    return members;
  }
};

std::filesystem::path folderOf(const std::filesystem::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

/// The folder that `path` is, or that it indexes as a DICOMDIR, whose own list is often out of date.
std::optional<std::filesystem::path> treeOf(const std::filesystem::path& path) {
  if (std::filesystem::is_directory(path)) return path;
  return lowerCase(path.stem().string()) == "dicomdir" ? std::optional(folderOf(path)) : std::nullopt;
}

void scanTree(DicomFolder& folder, const std::filesystem::path& root, const Progress& progress) {
  folder.files = readHeaders(filesIn(root, true, progress), folder.decoders, progress);
  folder.groupBySeries();
}

std::vector<DicomSeries> describeFolder(DicomFolder& folder, bool thumbnails, const Progress& progress) {
  std::vector<DicomSeries> rows;
  for (const SeriesFiles& members : folder.series) {
    progress.report(static_cast<double>(rows.size()) / static_cast<double>(folder.series.size()));
    const DicomFile& first = *members[0];
    DicomSeries& row = rows.emplace_back(
        DicomSeries{.uid = first.text(Tag::kSeriesUid),
                    .description = first.text(Tag::kSeriesDescription),
                    .modality = first.text(Tag::kModality),
                    .number = first.whole(Tag::kSeriesNumber),
                    .size = {first.whole(Tag::kColumns), first.whole(Tag::kRows), std::ssize(members)},
                    .files = std::ssize(members)});
    try {
      const DicomStack stack = stackSlices(folder.withStrays(members), false);
      row.size = stack.placement.size;
      row.volumes = std::ssize(stack.volumes);
      if (thumbnails && stack.placement.valid()) row.thumbnail = thumbnailOf(stack, folder.decoders);
    } catch (const Unreadable& cause) {
      row.refusal = cause.what();
    }
  }
  return rows;
}

SeriesFiles chooseSeries(DicomFolder& folder, const std::filesystem::path& path, const std::string& uid) {
  if (folder.series.empty()) {
    throw Unreadable(folder.strays.empty()
                         ? "the folder holds no DICOM image. For another format, open the file itself"
                         : "its DICOM files are truncated or damaged. Copy them again");
  }
  for (const SeriesFiles& members : folder.series) {
    if (uid.empty() ? folder.series.size() == 1 : members[0]->text(Tag::kSeriesUid) == uid)
      return folder.withStrays(members);
  }
  if (!uid.empty())
    throw UsageError(fmt::format("'{}' holds no image series with the UID {}.", path.string(), uid));
  throw SeriesChoiceNeeded(
      fmt::format("'{}' holds {} series, of which one must be chosen.", path.string(), folder.series.size()),
      describeFolder(folder, false, {}));
}

/// The named file first, and then, if it is a slice, the others of its series that lie beside it.
SeriesFiles seriesAround(DicomFolder& folder, const std::filesystem::path& path, const ReadOptions& options) {
  folder.files = readHeaders({path}, folder.decoders, {});
  if (folder.files.empty()) throw Unreadable("it is truncated, or is no image in a known format");
  const DicomFile named = folder.files[0];
  if (!named.damage.empty()) throw Unreadable(named.damage + ". Copy or export it again");
  if (!named.isImage()) {
    throw Unreadable(fmt::format(
        "it is a DICOM {} object, not an image. Open the image series, and import labels onto that",
        named.text(Tag::kModality)));
  }
  const std::string& uid = named.text(Tag::kSeriesUid);
  if (!options.series.empty() && options.series != uid) {
    throw UsageError(
        fmt::format("'{}' is not of the series {}. Name its folder instead.", path.string(), options.series));
  }
  const std::vector<DicomSlice> own = slicesOf(named);
  if (own.size() > 1 || !own[0].placed || uid.empty()) return {&folder.files[0]};

  Paths others = filesIn(folderOf(path), false, options.progress);
  std::erase_if(others, [&](const auto& other) { return other.filename() == path.filename(); });
  folder.files = readHeaders(others, folder.decoders, options.progress.stage(0, 0.2));
  folder.files.insert(folder.files.begin(), named);
  folder.files[0].path = folderOf(path) / path.filename();
  folder.groupBySeries();
  const SeriesFiles& members =
      *std::ranges::find(folder.series, &folder.files[0], [](const SeriesFiles& one) { return one[0]; });
  const auto elsewhere = [&](const DicomFile* file) {
    return file->text(Tag::kPosition) != named.text(Tag::kPosition);
  };
  return std::ranges::any_of(members, elsewhere) ? folder.withStrays(members) : members;
}

void describeValues(DicomStack& stack, bool suv, ImageSource& source) {
  const DicomSlice& middle = stack.volumes[0][stack.volumes[0].size() / 2];
  const DicomFile& file = *middle.file;
  source.modality = file.text(Tag::kModality);
  source.channels = channelsOf(file);
  source.colour = source.channels == 3;
  source.inverted = file.text(Tag::kPhotometric) == "MONOCHROME1";
  if (source.modality == "CT" && !source.colour) source.unit = "HU";
  if (file.text(Tag::kPetUnits) == "BQML") source.unit = "Bq/ml";
  if (suv || file.text(Tag::kPetUnits) == "GML") source.unit = "SUV";
  double factor = 1;
  try {
    factor = suvFactor(file, stack.volumes[0]);
    source.suvAvailable = true;
  } catch (const Unreadable&) {
    if (suv) throw;
  }
  if (!suv) factor = 1;
  for (auto& volume : stack.volumes) {
    for (DicomSlice& slice : volume)
      slice.rescale = {slice.rescale.slope * factor, slice.rescale.intercept * factor};
  }
  if (const double half = file.number(Tag::kWindowWidth) / 2; half > 0 && !source.colour) {
    source.window = {{(file.number(Tag::kWindowCentre) - half) * factor,
                      (file.number(Tag::kWindowCentre) + half) * factor}};
  }
}

std::vector<SourceFrame> sourceFrames(const DicomStack& stack, std::int64_t volume) {
  std::vector<SourceFrame> frames;
  Geometry grid = stack.placement.nominalGrid();
  grid.size[2] = 1;
  for (const DicomSlice& slice : stack.volumes[volume]) {
    grid.origin = slice.placed ? Point{slice.position.x, slice.position.y, slice.position.z}
                               : Point{0, 0, static_cast<double>(frames.size()) * grid.spacing[2]};
    frames.push_back({slice.file->path, slice.index, slice.file->text(Tag::kSopClass),
                      slice.file->text(Tag::kSopInstance), grid});
  }
  return frames;
}

}  // namespace

Contents openDicom(const std::filesystem::path& path, const ReadOptions& options) {
  const auto folder = std::make_shared<DicomFolder>();
  const auto tree = treeOf(path);
  if (tree) scanTree(*folder, *tree, options.progress.stage(0, 0.2));
  const SeriesFiles members =
      tree ? chooseSeries(*folder, path, options.series) : seriesAround(*folder, path, options);
  DicomStack stack = stackSlices(members, !tree);

  Contents contents{.placement = stack.placement,
                    .source = {.format = "DICOM",
                               .volumes = std::ssize(stack.volumes),
                               .dicom = DicomSource{members[0]->text(Tag::kSeriesUid),
                                                    members[0]->text(Tag::kFrameOfReference)}},
                    .warnings = stack.warnings};
  if (stack.placement.size[2] == 1 && !stack.placement.orientationKnown) contents.source.dimensions = 2;
  for (const DicomFile* file : members) contents.source.files.push_back(file->path);
  describeValues(stack, options.suv, contents.source);
  contents.read = [folder, stack = std::move(stack)](Contents& self, const Selection& selection,
                                                     const Progress& progress) {
    self.source.dicom->frames = sourceFrames(stack, selection.firstVolume);
    return readSlices(stack, selection, folder->decoders, progress);
  };
  return contents;
}

}  // namespace medical

std::vector<DicomSeries> listDicomSeries(const std::filesystem::path& path, bool thumbnails,
                                         const Progress& progress) {
  try {
    const auto tree = medical::treeOf(path);
    if (!tree) return {};
    medical::DicomFolder folder;
    medical::scanTree(folder, *tree, progress.stage(0, 0.7));
    return medical::describeFolder(folder, thumbnails, progress.stage(0.7, 1));
  } catch (const medical::Unreadable& cause) {
    throw Error(fmt::format("Cannot read '{}': {}.", path.string(), cause.what()));
  }
}

}  // namespace isofront
