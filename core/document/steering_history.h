#pragma once

#include "core/document/history.h"
#include "core/document/segmenter.h"

namespace isofront {

/// Makes each change of the seeds, barriers, box and start a step of the history. Parameters are not steps,
/// but those that change within such a step go back with it.
Connection recordSteering(Segmenter& segmenter, History& history);

}  // namespace isofront
