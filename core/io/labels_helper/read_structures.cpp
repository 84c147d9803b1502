#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/io/labels_helper/dataset.h"

namespace isofront::dicom_labels {
namespace {

/// Returns how many contours were left out, because they enclose nothing.
int readContours(DcmItem* structure, Segment& segment, Contents& contents) {
  const std::vector<double> colour = numbersOf(structure, DCM_ROIDisplayColor);
  segment.hasColour = colour.size() == 3;
  for (int channel = 0; segment.hasColour && channel < 3; ++channel) {
    segment.colour[channel] = static_cast<std::uint8_t>(std::clamp(colour[channel], 0.0, 255.0));
  }
  int open = 0;
  for (DcmItem* item : itemsOf(structure, DCM_ContourSequence)) {
    const std::vector<double> numbers = numbersOf(item, DCM_ContourData);
    if (std::ssize(numbers) != 3 * std::int64_t{wholeOf(item, DCM_NumberOfContourPoints)}) {
      throw Error("it is damaged: a contour has another number of points than it states");
    }
    if (numbers.empty() || !textOf(item, DCM_ContourGeometricType).starts_with("CLOSED")) {
      ++open;
      continue;
    }
    Contour& contour = contents.contours.emplace_back(Contour{segment.number});
    for (std::size_t at = 0; at < numbers.size(); at += 3)
      contour.points.push_back({numbers[at], numbers[at + 1], numbers[at + 2]});
  }
  return open;
}

}  // namespace

Contents readStructures(DcmDataset& dataset) {
  // The observations follow the contours, so a file that has them has all of its contours.
  if (!dataset.tagExists(DCM_ROIContourSequence) || !dataset.tagExists(DCM_RTROIObservationsSequence)) {
    throw Error("it is cut short, or holds no contours");
  }
  Contents contents;
  DcmItem* study =
      firstOf(firstOf(&dataset, DCM_ReferencedFrameOfReferenceSequence), DCM_RTReferencedStudySequence);
  contents.seriesUid = textOf(firstOf(study, DCM_RTReferencedSeriesSequence), DCM_SeriesInstanceUID);
  std::multimap<std::int32_t, DcmItem*> drawn;
  for (DcmItem* item : itemsOf(&dataset, DCM_ROIContourSequence))
    drawn.emplace(wholeOf(item, DCM_ReferencedROINumber), item);
  for (DcmItem* item : itemsOf(&dataset, DCM_StructureSetROISequence)) {
    const std::string frameOfReference = textOf(item, DCM_ReferencedFrameOfReferenceUID);
    if (contents.frameOfReferenceUid.empty()) contents.frameOfReferenceUid = frameOfReference;
    if (!frameOfReference.empty() && frameOfReference != contents.frameOfReferenceUid) {
      throw Error("its structures lie in several frames of reference");
    }
    const std::int32_t number = wholeOf(item, DCM_ROINumber);
    Segment segment{number, number, textOf(item, DCM_ROIName)};
    int open = 0;
    while (const auto structure = drawn.extract(number))
      open += readContours(structure.mapped(), segment, contents);
    if (open > 0)
      contents.warnings.push_back(
          fmt::format("'{}' has {} points or open lines, which were left out.", segment.name, open));
    contents.segments.push_back(segment);
  }
  if (!drawn.empty()) throw Error("it is damaged: it has contours of a structure that it does not describe");
  return contents;
}

}  // namespace isofront::dicom_labels
