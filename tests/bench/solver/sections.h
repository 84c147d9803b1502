#pragma once

#include <set>
#include <string>

#include "core/compute/device.h"

namespace isofront::bench {

struct Session {
  Device* device = nullptr;
  bool full = false;
  bool peers = true;  ///< Whether ITK runs.
  std::set<std::string> cases;
  std::set<std::string> met;  ///< The cases that wants() has let through.

  /// Every case is wanted if none was named. One that is `heavy` must be named, or the run be full.
  bool wants(const std::string& name, bool heavy = false) {
    const bool wanted = cases.empty() ? full || !heavy : cases.contains(name);
    if (wanted) met.insert(name);
    return wanted;
  }
};

void thresholdSection(Session& session);
void edgeSection(Session& session);
void regionSection(Session& session);
void largeSection(Session& session);
void publishedSection(Session& session);

}  // namespace isofront::bench
