#pragma once

#include "core/document/session.h"
#include "core/shapes/detect/detect.h"
#include "core/shapes/detect/slice.h"

namespace isofront {

/// What to look for.
enum class Sought { Outlined, Boxed, TemplateFile, Circles, Spheres };

struct SearchRequest {
  Sought sought = Sought::Outlined;
  int normal = 2;  ///< The slice across this axis that holds the crosshair is searched.
  std::filesystem::path templateFile;
};

/// One search of the open image, down to the lowest score. It never changes.
struct Found {
  Image image;                       ///< What was searched.
  std::optional<VolumeSlice> slice;  ///< Nothing for spheres.
  Detection detection;

  [[nodiscard]] ContinuousIndex toVolume(const ContinuousIndex& index) const {
    return slice ? slice->toVolume(index) : index;
  }
};

/// Finding look-alikes in the window. Searching and growing are jobs.
class Finding {
 public:
  explicit Finding(Session& session);

  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  /// The least score acts at once, and the others on the next search.
  void setParameters(const Parameters& parameters);

  void search(const SearchRequest& request);
  /// Null before a search.
  [[nodiscard]] const std::shared_ptr<const Found>& found() const { return found_; }
  /// Those that reach the least score, the best first.
  [[nodiscard]] std::span<const Match> matches() const;
  void clear();

  /// Grows the matches into new labels, as one step of the history. Existing labels keep their voxels, and a
  /// match that mostly lies on them gets none.
  void makeLabels();

  Signal<> changed;

 private:
  void addLabels(const std::vector<SparseMask>& parts);

  Session& session_;
  Parameters parameters_;
  std::shared_ptr<const Found> found_;
  Connection following_;
};

}  // namespace isofront
