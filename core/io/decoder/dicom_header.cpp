#include <fmt/format.h>
#include <gdcmCSAElement.h>
#include <gdcmCSAHeader.h>
#include <gdcmMediaStorage.h>
#include <gdcmReader.h>
#include <gdcmSequenceOfFragments.h>
#include <gdcmSequenceOfItems.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <optional>
#include <set>

#include "core/base/text.h"
#include "core/io/decoder/protocol.h"

namespace isofront::decoder {
namespace {

constexpr std::uint32_t kPixelData = 0x7fe00010;

std::string_view bytesOf(const gdcm::ByteValue* value) {
  return value ? std::string_view(value->GetPointer(), value->GetLength()) : std::string_view();
}

/// One line without padding.
std::string plainText(std::string_view bytes) {
  std::string text(bytes);
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
  return std::string(trim(text));
}

template <class T>
std::string binaryNumber(std::string_view bytes) {
  T value = 0;
  if (bytes.size() < sizeof value) return {};
  std::memcpy(&value, bytes.data(), sizeof value);
  return fmt::format("{}", value);
}

/// Empty for an attribute that is not wanted.
std::string attributeText(std::uint32_t tag, std::string_view bytes) {
  static const std::set<std::uint32_t> kShorts = {
      kRegionUnitsX, kRegionUnitsY,  kMosaicTiles, kSamplesPerPixel, kRows,
      kColumns,      kBitsAllocated, kBitsStored,  kHighBit,         kPixelRepresentation};
  static const std::set<std::uint32_t> kTexts = {kImageType,
                                                 kSopClass,
                                                 kSopInstance,
                                                 kSeriesDate,
                                                 kAcquisitionDate,
                                                 kSeriesTime,
                                                 kAcquisitionTime,
                                                 kModality,
                                                 kSeriesDescription,
                                                 kPatientWeight,
                                                 kSliceThickness,
                                                 kEchoNumber,
                                                 kSpacingBetweenSlices,
                                                 kInjectionTime,
                                                 kInjectedDose,
                                                 kHalfLife,
                                                 kInjectionDateTime,
                                                 kImagerPixelSpacing,
                                                 kStudyUid,
                                                 kSeriesUid,
                                                 kSeriesNumber,
                                                 kInstanceNumber,
                                                 kPosition,
                                                 kOrientation,
                                                 kFrameOfReference,
                                                 kTemporalPosition,
                                                 kPhotometric,
                                                 kFrameCount,
                                                 kPixelSpacing,
                                                 kWindowCentre,
                                                 kWindowWidth,
                                                 kRescaleIntercept,
                                                 kRescaleSlope,
                                                 kPetUnits,
                                                 kDecayCorrection,
                                                 kGridFrameOffsets,
                                                 kDoseScaling,
                                                 kPhilipsSuvFactor};
  if (kTexts.contains(tag)) return plainText(bytes);
  if (kShorts.contains(tag)) return binaryNumber<std::uint16_t>(bytes);
  if (tag == kTemporalIndex) return binaryNumber<std::uint32_t>(bytes);
  return tag == kRegionDeltaX || tag == kRegionDeltaY ? binaryNumber<double>(bytes) : std::string();
}

template <class Visit>
void forEachItem(const gdcm::DataSet& set, std::uint32_t sequence, Visit visit) {
  if (!set.FindDataElement(gdcm::Tag(sequence))) return;
  const auto items = set.GetDataElement(gdcm::Tag(sequence)).GetValueAsSQ();
  for (std::size_t n = 1; items && n <= items->GetNumberOfItems(); ++n)
    visit(items->GetItem(n).GetNestedDataSet());
}

/// Adds the wanted attributes that the record lacks, also from the sequences that hold them.
void collect(const gdcm::DataSet& set, Record& record) {
  // Shared groups come first, as they override the top level. Then pixel measures, position, orientation,
  // rescale, window, frame content, the detector of NM and the tracer of PET.
  const auto descend = [&](const gdcm::DataSet& item) { collect(item, record); };
  forEachItem(set, 0x52009229, descend);
  for (const gdcm::DataElement& element : set.GetDES()) {
    const std::uint32_t tag = element.GetTag().GetElementTag();
    std::string text = attributeText(tag, bytesOf(element.GetByteValue()));
    if (!text.empty()) record.emplace(tag, std::move(text));
  }
  for (const std::uint32_t sequence :
       {0x00289110, 0x00209113, 0x00209116, 0x00289145, 0x00289132, 0x00209111, 0x00540022, 0x00540016}) {
    forEachItem(set, sequence, descend);
  }
}

void collectUltrasoundScale(const gdcm::DataSet& set, Record& record) {
  forEachItem(set, 0x00186011, [&](const gdcm::DataSet& item) {
    constexpr const char* kCentimetres = "3";
    Record region;
    collect(item, region);
    if (region[kRegionUnitsX] != kCentimetres || region[kRegionUnitsY] != kCentimetres) return;
    for (const Tag delta : {kRegionDeltaX, kRegionDeltaY}) {
      if (record.emplace(delta, region[delta]).first->second != region[delta]) record[kRegionsDiffer] = "1";
    }
  });
}

void collectMosaic(const gdcm::DataSet& set, Record& record) {
  const gdcm::PrivateTag& tag = gdcm::CSAHeader::GetCSAImageHeaderInfoTag();
  gdcm::CSAHeader header;
  if (!set.FindDataElement(tag) || !header.LoadFromDataElement(set.GetDataElement(tag))) return;
  for (const auto& [name, key] :
       {std::pair{"NumberOfImagesInMosaic", kMosaicTiles}, {"SliceNormalVector", kMosaicNormal}}) {
    if (!header.FindCSAElementByName(name) || header.GetCSAElementByName(name).IsEmpty()) continue;
    record[key] = plainText(bytesOf(header.GetCSAElementByName(name).GetByteValue()));
  }
}

/// Whether the fragments of compressed pixel data reach their delimiter (PS3.5 A.4).
bool fragmentsAreWhole(std::istream& file, std::streamoff offset) {
  constexpr std::uint32_t kItem = 0xe000fffe;
  std::uint32_t item[2];  // Tag and length.
  for (; file.seekg(offset).read(reinterpret_cast<char*>(item), sizeof item);
       offset += 8 + std::streamoff{item[1]}) {
    if (item[0] != kItem) return true;  // The delimiter, or a fault for GDCM to judge.
  }
  return false;
}

/// The length of the pixel data, if their value begins at `offset`.
std::optional<std::uint32_t> pixelLengthAt(std::istream& file, std::streamoff offset, bool bigEndian) {
  char before[12];
  file.clear();
  if (offset < 12 || !file.seekg(offset - 12).read(before, sizeof before)) return {};
  const std::string_view tag(bigEndian ? "\x7f\xe0\0\x10" : "\xe0\x7f\x10\0", 4);
  if (!std::string_view(before, sizeof before).contains(tag)) return {};
  std::uint32_t length = 0;
  std::memcpy(&length, before + 8, 4);
  return bigEndian ? std::byteswap(length) : length;
}

/// The bytes that the value of the pixel data takes, by reading all of the file. 0 if there are none.
std::streamoff storedPixelBytes(std::istream& file) {
  file.clear();
  gdcm::Reader reader;
  reader.SetStream(file.seekg(0));
  if (!reader.Read()) return 0;
  const gdcm::DataElement& pixels = reader.GetFile().GetDataSet().GetDataElement(gdcm::Tag(kPixelData));
  if (pixels.IsEmpty()) return 0;
  const gdcm::SequenceOfFragments* fragments = pixels.GetSequenceOfFragments();
  return fragments ? fragments->ComputeLength() : pixels.GetVL();
}

/// GDCM pads short pixel data with zeros, so their length is checked here.
void collectPixelData(std::istream& file, std::streamoff size, const gdcm::TransferSyntax& syntax,
                      Record& record) {
  if (syntax.IsEncoded()) {  // Deflated as a whole, where a truncated stream fails by itself.
    record[kHasPixels] = "1";
    return;
  }
  const bool bigEndian = syntax.GetSwapCode() == gdcm::SwapCode::BigEndian;
  std::streamoff offset = file.tellg();
  auto length = pixelLengthAt(file, offset, bigEndian);
  if (!length && offset > 0) {  // In a file that is not encoded as it declares, GDCM stops after the value.
    offset -= storedPixelBytes(file);
    length = pixelLengthAt(file, offset, bigEndian);
  }
  if (!length) return;
  if (*length == 0xffffffff) {
    if (fragmentsAreWhole(file, offset)) record[kHasPixels] = "1";
    return;
  }
  const auto number = [&](Tag tag) {
    return record.contains(tag) ? std::strtod(record[tag].c_str(), nullptr) : 1;
  };
  const double samples = record[kPhotometric] == "YBR_FULL_422" ? 2 : number(kSamplesPerPixel);
  const double needed = number(kRows) * number(kColumns) * std::max(1.0, number(kFrameCount)) * samples *
                        number(kBitsAllocated) / 8;
  if (needed > static_cast<double>(std::min<std::streamoff>(*length, size - offset))) return;
  record[kHasPixels] = "1";
  const bool ordinary = syntax == gdcm::TransferSyntax::ImplicitVRLittleEndian ||
                        syntax == gdcm::TransferSyntax::ExplicitVRLittleEndian;
  if (ordinary && samples == 1 && record[kPhotometric] != "PALETTE COLOR" &&
      static_cast<int>(number(kBitsAllocated)) % 8 == 0) {
    record[kPlainOffset] = std::to_string(offset);
  }
}

void appendRecord(std::string& text, const Record& record) {
  for (const auto& [tag, value] : record) fmt::format_to(std::back_inserter(text), "{} {}\n", tag, value);
  text += '\n';
}

}  // namespace

std::string dicomHeader(const std::string& path, bool identityOnly) {
  std::ifstream file(path, std::ios::binary);
  gdcm::Reader reader;
  reader.SetStream(file);
  const gdcm::Tag last(identityOnly ? kSeriesUid : kPixelData);
  // With the last tag among those to skip, reading stops where its value begins.
  if (!reader.ReadUpToTag(last, identityOnly ? std::set<gdcm::Tag>() : std::set{last})) {
    throw std::runtime_error("its header is truncated or damaged");
  }
  const gdcm::FileMetaInformation& meta = reader.GetFile().GetHeader();
  const gdcm::DataSet& set = reader.GetFile().GetDataSet();
  Record record;
  collect(set, record);
  if (!record.contains(kSopClass) && meta.FindDataElement(gdcm::Tag(2, 2))) {
    record[kSopClass] = plainText(bytesOf(meta.GetDataElement(gdcm::Tag(2, 2)).GetByteValue()));
  }
  const auto storage = gdcm::MediaStorage::GetMSType(record[kSopClass].c_str());
  const bool known = storage != gdcm::MediaStorage::MS_END;
  if (record[kSopClass].empty() || (known ? gdcm::MediaStorage::IsImage(storage) : record.contains(kRows)))
    record[kImageExpected] = "1";
  if (!identityOnly && record.contains(kRows)) {
    collectUltrasoundScale(set, record);
    if (record[kImageType].contains("MOSAIC")) collectMosaic(set, record);
    collectPixelData(file, static_cast<std::streamoff>(std::filesystem::file_size(path)),
                     meta.GetDataSetTransferSyntax(), record);
  }
  std::string text;
  appendRecord(text, record);
  forEachItem(set, 0x52009230, [&](const gdcm::DataSet& groups) {
    Record frame;
    collect(groups, frame);
    appendRecord(text, frame);
  });
  return text;
}

}  // namespace isofront::decoder
