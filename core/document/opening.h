#pragma once

#include "core/document/session.h"

// Each of these starts a job. A failure becomes a notice and leaves the session as it was.

namespace isofront {

struct OpenRequest {
  std::filesystem::path path;
  ReadOptions choice;
  /// Called instead of opening where a folder holds several series and none was chosen. Without it, that is
  /// a failure.
  std::function<void(const std::vector<DicomSeries>&)> chooseSeries;
  std::function<void()> opened;
};

/// For a job: reads an image as the window does.
std::shared_ptr<const Scan> readScan(const std::filesystem::path& path, const ReadOptions& choice,
                                     const Progress& progress, Warnings& warnings);
/// What openImage() does with the result.
void beginWith(Session& session, const std::shared_ptr<const Scan>& scan);
/// The user can go on editing while a file is read. Call this when the job starts, and the result before
/// beginWith(): it throws where that would discard edits that were made in between.
std::function<void()> guardLaterEdits(const Document& document);

/// Replaces the image, and discards labels and seeds without asking.
void openImage(Session& session, const OpenRequest& request);

/// Reads another volume, channel or unit of the open file. Labels and seeds stay.
void reopenImage(Session& session, const ReadOptions& choice);

/// Reads an image for the map model to follow, places it by physical position, and picks that model.
void openMap(Session& session, const std::filesystem::path& path);

/// The Colin27 MRI of Debian's mricron-data.
std::filesystem::path demoImagePath();
/// Opens it with a seed in the white matter.
void openDemo(Session& session, std::function<void()> opened = {});

}  // namespace isofront
