#pragma once

#include "core/change/align/alignment.h"
#include "core/change/change.h"
#include "core/mapping/mapping.h"

namespace isofront {

/// Maps the change from the open scene to a later date, as the command line does. It keeps the alignment and
/// the evidence, so a setting repeats only the work that depends on it.
class ChangeMapping {
 public:
  struct Findings {
    Image later;  ///< Aligned, on the grid and in the units of the open image.
    Size size{};  ///< Of the scene, whose pixels the alignment counts.
    Alignment alignment;
    Parameters used;  ///< The gain and the threshold.
  };

  /// `found` is called on the session's thread, once the map is shown.
  void run(Mapping& mapping, const std::filesystem::path& later, const Parameters& parameters,
           std::function<void(const Findings&)> found);
  /// Frees what is kept. The next run reads the files again.
  void forget() { kept_.reset(); }

 private:
  struct Kept;
  std::shared_ptr<Kept> kept_;  ///< Only jobs, which run one at a time, touch what it holds.
};

}  // namespace isofront
