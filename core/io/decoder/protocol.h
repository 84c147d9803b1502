#pragma once

// A request to isofront-decoder is one of the letters below and a path.

#include <cstdint>
#include <map>
#include <string>

namespace isofront::decoder {

constexpr const char* kProgram = "isofront-decoder";

/// Replies with records: the file's, then one for each frame that has functional groups. A record is a line
/// for each attribute, "TAG VALUE" with the tag in decimal, and then an empty line.
constexpr char kHeaderRequest = 'h';
/// Likewise, but reads no further than the series' UID, for files that are damaged after it.
constexpr char kIdentityRequest = 'i';
/// Each replies with all samples and then a PixelLayout.
constexpr char kDicomRequest = 'd';
constexpr char kJpegRequest = 'j';
constexpr char kBmpRequest = 'b';

/// Little-endian integers, frame after frame, each pixel's channels together. Colours are RGB.
struct PixelLayout {
  std::int32_t columns = 0;
  std::int32_t rows = 0;
  std::int32_t frames = 1;
  std::int32_t channels = 1;
  std::int32_t bytes = 1;
};

/// The attributes that are passed on. None identifies a patient.
enum Tag : std::uint32_t {
  kImageType = 0x00080008,
  kSopClass = 0x00080016,
  kSopInstance = 0x00080018,
  kSeriesDate = 0x00080021,
  kAcquisitionDate = 0x00080022,
  kSeriesTime = 0x00080031,
  kAcquisitionTime = 0x00080032,
  kModality = 0x00080060,
  kSeriesDescription = 0x0008103e,
  kPatientWeight = 0x00101030,
  kSliceThickness = 0x00180050,
  kEchoNumber = 0x00180086,
  kSpacingBetweenSlices = 0x00180088,
  kInjectionTime = 0x00181072,
  kInjectedDose = 0x00181074,
  kHalfLife = 0x00181075,
  kInjectionDateTime = 0x00181078,
  kImagerPixelSpacing = 0x00181164,
  kRegionUnitsX = 0x00186024,
  kRegionUnitsY = 0x00186026,
  kRegionDeltaX = 0x0018602c,
  kRegionDeltaY = 0x0018602e,
  kMosaicTiles = 0x0019100a,
  kStudyUid = 0x0020000d,
  kSeriesUid = 0x0020000e,
  kSeriesNumber = 0x00200011,
  kInstanceNumber = 0x00200013,
  kPosition = 0x00200032,
  kOrientation = 0x00200037,
  kFrameOfReference = 0x00200052,
  kTemporalPosition = 0x00200100,
  kTemporalIndex = 0x00209128,
  kSamplesPerPixel = 0x00280002,
  kPhotometric = 0x00280004,
  kFrameCount = 0x00280008,
  kRows = 0x00280010,
  kColumns = 0x00280011,
  kPixelSpacing = 0x00280030,
  kBitsAllocated = 0x00280100,
  kBitsStored = 0x00280101,
  kHighBit = 0x00280102,
  kPixelRepresentation = 0x00280103,
  kWindowCentre = 0x00281050,
  kWindowWidth = 0x00281051,
  kRescaleIntercept = 0x00281052,
  kRescaleSlope = 0x00281053,
  kPetUnits = 0x00541001,
  kDecayCorrection = 0x00541102,
  kGridFrameOffsets = 0x3004000c,
  kDoseScaling = 0x3004000e,
  kPhilipsSuvFactor = 0x70531000,

  // What the decoder finds out by itself.
  kHasPixels = 0xffff0001,  ///< Present if the file holds all of its pixel data.
  kPlainOffset,             ///< Where grey, uncompressed, little-endian pixels begin in the file.
  kMosaicNormal,            ///< From Siemens' CSA header: the direction in which tiles follow each other.
  kRegionsDiffer,           ///< Present if the regions of an ultrasound picture have different scales.
  kImageExpected,           ///< Present if the SOP class is that of an image.
};

using Record = std::map<std::uint32_t, std::string>;

// The decoder's parts. They throw clauses that name no file.
std::string dicomHeader(const std::string& path, bool identityOnly);
std::string dicomPixels(const std::string& path);
std::string picturePixels(const std::string& path, bool jpeg);

inline void appendLayout(std::string& samples, const PixelLayout& layout) {
  samples.append(reinterpret_cast<const char*>(&layout), sizeof layout);
}

}  // namespace isofront::decoder
