#pragma once

// Overlapping labels as several label maps, with the header keys of Slicer's .seg.nrrd.

#include "core/image/label_set.h"
#include "core/io/medical/source.h"

namespace isofront {

/// The keys may describe any of the labels, or none. A label keeps its value unless an earlier layer has it.
LabelSet labelsFromLayers(const std::vector<Image>& layers, const HeaderKeys& keys, Warnings& warnings);

/// At least one layer. Each label goes to the first in which it overlaps no other. Adds to `keys`.
std::vector<Image> layersFromLabels(const LabelSet& labels, HeaderKeys& keys);

}  // namespace isofront
