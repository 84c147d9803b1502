// The attributes of a binary Segmentation, as in DICOM PS3.3, A.51.

#include <dcmtk/dcmdata/dcostrmb.h>
#include <dcmtk/dcmdata/dcuid.h>
#include <dcmtk/dcmdata/dcvrda.h>
#include <dcmtk/dcmdata/dcvrtm.h>
#include <dcmtk/dcmiod/cielabutil.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/io/labels_helper/dataset.h"

namespace isofront::dicom_labels {
namespace {

/// Fills an item. DCMTK reads every kind of value from text.
class ItemWriter {
 public:
  explicit ItemWriter(DcmItem& item) : item_(item) {}

  template <class T>
  ItemWriter& put(const DcmTagKey& tag, const T& value) {
    require(item_.putAndInsertString(tag, fmt::to_string(value).c_str()));
    return *this;
  }
  /// A decimal string has at most 16 characters.
  ItemWriter& putDecimals(const DcmTagKey& tag, const std::vector<double>& values) {
    return put(tag, fmt::format("{:.9g}", fmt::join(values, "\\")));
  }
  ItemWriter& putTag(const DcmTagKey& tag, const DcmTagKey& value) {
    require(item_.putAndInsertTagKey(tag, value));
    return *this;
  }
  /// Appends an item to a sequence.
  ItemWriter add(const DcmTagKey& sequence) {
    constexpr int kAppend = -2;
    DcmItem* added = nullptr;
    require(item_.findOrCreateSequenceItem(sequence, added, kAppend));
    return ItemWriter(*added);
  }
  void addCode(const DcmTagKey& sequence, const char* scheme, const char* value, const char* meaning) {
    add(sequence)
        .put(DCM_CodingSchemeDesignator, scheme)
        .put(DCM_CodeValue, value)
        .put(DCM_CodeMeaning, meaning);
  }

 private:
  static void require(const OFCondition& result) {
    if (result.bad()) throw Error(fmt::format("DCMTK refuses one of its values ({})", result.text()));
  }

  DcmItem& item_;
};

std::string newUid() {
  std::array<char, 100> uid{};
  return dcmGenerateUniqueIdentifier(uid.data());
}

void copyPatientAndStudy(DcmDataset& source, ItemWriter& seg) {
  for (const DcmTagKey& tag :
       {DCM_PatientName, DCM_PatientID, DCM_PatientBirthDate, DCM_PatientSex, DCM_StudyDate, DCM_StudyTime,
        DCM_ReferringPhysicianName, DCM_StudyID, DCM_AccessionNumber, DCM_PositionReferenceIndicator}) {
    seg.put(tag, textOf(&source, tag));
  }
  for (const DcmTagKey& tag :
       {DCM_IssuerOfPatientID, DCM_StudyDescription, DCM_PatientAge, DCM_PatientSize, DCM_PatientWeight}) {
    if (source.tagExistsWithValue(tag)) seg.put(tag, textOf(&source, tag));
  }
  for (const DcmTagKey& tag : {DCM_StudyInstanceUID, DCM_FrameOfReferenceUID}) {
    seg.put(tag, source.tagExistsWithValue(tag) ? textOf(&source, tag) : newUid());
  }
  // Anonymisers overfill these short strings. They may be empty, and the study's UID still ties the files
  // together.
  for (const DcmTagKey& tag : {DCM_StudyID, DCM_AccessionNumber}) {
    if (textOf(&source, tag).size() > 16) seg.put(tag, "");
  }
  seg.put(DCM_LossyImageCompression, textOf(&source, DCM_LossyImageCompression) == "01" ? "01" : "00");
}

void describeInstance(const SegPlan& plan, ItemWriter& seg) {
  OFString date;
  OFString time;
  DcmDate::getCurrentDate(date);
  DcmTime::getCurrentTime(time);
  for (const DcmTagKey& tag : {DCM_ContentDate, DCM_SeriesDate}) seg.put(tag, date.c_str());
  for (const DcmTagKey& tag : {DCM_ContentTime, DCM_SeriesTime}) seg.put(tag, time.c_str());
  seg.put(DCM_SpecificCharacterSet, "ISO_IR 192").put(DCM_Modality, "SEG");
  seg.put(DCM_SOPClassUID, UID_SegmentationStorage)
      .put(DCM_SOPInstanceUID, newUid())
      .put(DCM_InstanceNumber, 1);
  seg.put(DCM_SeriesInstanceUID, newUid())
      .put(DCM_SeriesNumber, 1000)
      .put(DCM_SeriesDescription, "Segmentation");
  seg.put(DCM_Manufacturer, "Isofront").put(DCM_ManufacturerModelName, "Isofront");
  seg.put(DCM_DeviceSerialNumber, 0).put(DCM_SoftwareVersions, ISOFRONT_VERSION);
  seg.put(DCM_ContentLabel, "SEGMENTATION").put(DCM_ContentDescription, "").put(DCM_ContentCreatorName, "");
  seg.put(DCM_ImageType, "DERIVED\\PRIMARY").put(DCM_SegmentationType, "BINARY");
  seg.put(DCM_SegmentsOverlap, plan.overlap ? "YES" : "NO");
  seg.put(DCM_SamplesPerPixel, 1)
      .put(DCM_PhotometricInterpretation, "MONOCHROME2")
      .put(DCM_PixelRepresentation, 0);
  seg.put(DCM_BitsAllocated, 1).put(DCM_BitsStored, 1).put(DCM_HighBit, 0);
  seg.put(DCM_Rows, plan.rows).put(DCM_Columns, plan.columns).put(DCM_NumberOfFrames, plan.frames.size());
}

void describeSegment(const Segment& segment, ItemWriter item) {
  item.put(DCM_SegmentNumber, segment.number).put(DCM_SegmentLabel, segment.name);
  item.put(DCM_SegmentDescription, fmt::format("{}{}", kValuePrefix, segment.value));
  item.put(DCM_SegmentAlgorithmType, "SEMIAUTOMATIC").put(DCM_SegmentAlgorithmName, "Isofront");
  item.addCode(DCM_SegmentedPropertyCategoryCodeSequence, "SCT", "85756007", "Tissue");
  item.addCode(DCM_SegmentedPropertyTypeCodeSequence, "SCT", "85756007", "Tissue");
  std::array<double, 3> lab{};
  IODCIELabUtil::rgb2DicomLab(lab[0], lab[1], lab[2], segment.colour[0] / 255.0, segment.colour[1] / 255.0,
                              segment.colour[2] / 255.0);
  for (double& part : lab) part = std::clamp(part, 0.0, 65535.0);
  item.put(DCM_RecommendedDisplayCIELabValue, fmt::format("{:.0f}", fmt::join(lab, "\\")));
}

void describeDimensions(ItemWriter& seg) {
  const std::string uid = newUid();
  seg.add(DCM_DimensionOrganizationSequence).put(DCM_DimensionOrganizationUID, uid);
  const auto addDimension = [&](const DcmTagKey& attribute, const DcmTagKey& group) {
    ItemWriter item = seg.add(DCM_DimensionIndexSequence);
    item.put(DCM_DimensionOrganizationUID, uid)
        .putTag(DCM_DimensionIndexPointer, attribute)
        .putTag(DCM_FunctionalGroupPointer, group);
  };
  addDimension(DCM_ReferencedSegmentNumber, DCM_SegmentIdentificationSequence);
  addDimension(DCM_ImagePositionPatient, DCM_PlanePositionSequence);
}

void describeSharedGroups(const SegPlan& plan, ItemWriter groups) {
  const FramePlace& place = plan.slices.at(0).place;
  const Vector& a = place.along;
  const Vector& d = place.down;
  groups.add(DCM_PlaneOrientationSequence)
      .putDecimals(DCM_ImageOrientationPatient, {a.x, a.y, a.z, d.x, d.y, d.z});
  ItemWriter measures = groups.add(DCM_PixelMeasuresSequence);
  measures.putDecimals(DCM_PixelSpacing, {place.spacing[1], place.spacing[0]});
  measures.putDecimals(DCM_SliceThickness, {place.spacing[2]});
  if (plan.evenlySpaced) measures.putDecimals(DCM_SpacingBetweenSlices, {place.spacing[2]});
}

void referTo(const SourceSlice& slice, ItemWriter& item) {
  item.put(DCM_ReferencedSOPClassUID, slice.sopClassUid)
      .put(DCM_ReferencedSOPInstanceUID, slice.sopInstanceUid);
}

void describeFrames(const SegPlan& plan, bool multiFrameSource, ItemWriter& seg) {
  // The indices of a dimension count, from 1, the values that occur.
  std::map<std::uint32_t, int> segmentRanks;
  std::map<std::uint32_t, int> sliceRanks;
  for (const SegPlan::PlannedFrame& frame : plan.frames)
    segmentRanks[frame.segment] = sliceRanks[frame.slice] = 0;
  for (auto* ranks : {&segmentRanks, &sliceRanks}) {
    for (int next = 1; auto& rank : *ranks) rank.second = next++;
  }
  for (const SegPlan::PlannedFrame& frame : plan.frames) {
    const SourceSlice& slice = plan.slices.at(frame.slice);
    ItemWriter groups = seg.add(DCM_PerFrameFunctionalGroupsSequence);
    ItemWriter derivation = groups.add(DCM_DerivationImageSequence);
    derivation.addCode(DCM_DerivationCodeSequence, "DCM", "113076", "Segmentation");
    ItemWriter source = derivation.add(DCM_SourceImageSequence);
    referTo(slice, source);
    if (multiFrameSource) source.put(DCM_ReferencedFrameNumber, slice.frame + 1);
    source.addCode(DCM_PurposeOfReferenceCodeSequence, "DCM", "121322",
                   "Source image for image processing operation");
    groups.add(DCM_FrameContentSequence)
        .put(DCM_DimensionIndexValues,
             fmt::format("{}\\{}", segmentRanks[frame.segment], sliceRanks[frame.slice]));
    const Vector& position = slice.place.position;
    groups.add(DCM_PlanePositionSequence)
        .putDecimals(DCM_ImagePositionPatient, {position.x, position.y, position.z});
    groups.add(DCM_SegmentIdentificationSequence).put(DCM_ReferencedSegmentNumber, frame.segment);
  }
}

std::string encode(DcmFileFormat& file) {
  std::vector<char> buffer(1 << 20);
  DcmOutputBufferStream stream(buffer.data(), std::ssize(buffer));
  std::string bytes;
  file.transferInit();
  OFCondition result = EC_StreamNotifyClient;
  while (result == EC_StreamNotifyClient) {
    result = file.write(stream, EXS_LittleEndianExplicit, EET_UndefinedLength, nullptr, EGL_withoutGL);
    void* filled = nullptr;
    offile_off_t length = 0;
    stream.flushBuffer(filled, length);
    bytes.append(static_cast<const char*>(filled), length);
  }
  file.transferEnd();
  if (result.bad()) throw Error(fmt::format("DCMTK cannot encode it ({})", result.text()));
  return bytes;
}

}  // namespace

std::string describeSeg(const SegPlan& plan) {
  DcmFileFormat sourceFile;
  load(sourceFile, plan.sourceFile, DCM_PixelData);
  DcmDataset& source = *sourceFile.getDataset();
  if (textOf(&source, DCM_SOPInstanceUID) != plan.slices.at(0).sopInstanceUid)
    throw Error("it is another image now");

  DcmFileFormat file;
  ItemWriter seg(*file.getDataset());
  copyPatientAndStudy(source, seg);
  describeInstance(plan, seg);
  for (const Segment& segment : plan.segments) describeSegment(segment, seg.add(DCM_SegmentSequence));
  describeDimensions(seg);
  describeSharedGroups(plan, seg.add(DCM_SharedFunctionalGroupsSequence));
  describeFrames(plan, wholeOf(&source, DCM_NumberOfFrames) > 1, seg);
  ItemWriter series = seg.add(DCM_ReferencedSeriesSequence);
  series.put(DCM_SeriesInstanceUID, textOf(&source, DCM_SeriesInstanceUID));
  std::map<std::string, const SourceSlice*> instances;
  for (const SourceSlice& slice : plan.slices) instances[slice.sopInstanceUid] = &slice;
  for (const auto& instance : instances) {
    ItemWriter item = series.add(DCM_ReferencedInstanceSequence);
    referTo(*instance.second, item);
  }
  return encode(file);
}

}  // namespace isofront::dicom_labels
