#pragma once

// Failures are Errors whose message is a clause about the file, such as "it has no frames".

#include <dcmtk/config/osconfig.h>
#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcfilefo.h>

#include <string>
#include <vector>

#include "core/io/labels/dicom_messages.h"

namespace isofront::dicom_labels {

/// How a segment's description carries its label's value, since segments must be numbered 1, 2, 3 and so on.
constexpr std::string_view kValuePrefix = "Label value ";

/// Loads a file, without the elements from `stop` on, and turns its text into UTF-8.
void load(DcmFileFormat& file, const std::string& path, const DcmTagKey& stop = DCM_UndefinedTagKey);

/// Each of these reads what is missing, also from a null item, as nothing.
std::vector<DcmItem*> itemsOf(DcmItem* item, const DcmTagKey& sequence);
DcmItem* firstOf(DcmItem* item, const DcmTagKey& sequence);
std::string textOf(DcmItem* item, const DcmTagKey& tag);
std::vector<double> numbersOf(DcmItem* item, const DcmTagKey& tag);
/// 0 where it is missing.
std::int32_t wholeOf(DcmItem* item, const DcmTagKey& tag);

Contents readSeg(DcmDataset& dataset);
Contents readStructures(DcmDataset& dataset);
std::string describeSeg(const SegPlan& plan);

}  // namespace isofront::dicom_labels
