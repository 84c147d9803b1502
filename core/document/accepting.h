#pragma once

#include "core/document/session.h"

namespace isofront {

/// Once the front is at rest, adds it to the current label by the document's rule and clears the seeds for
/// the next structure. A front that started from that label takes its place. Competing fronts after the first
/// get new labels.
void acceptFront(Session& session);

}  // namespace isofront
