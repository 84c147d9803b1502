#include "core/io/labels_helper/dataset.h"

#include <dcmtk/dcmdata/dcsequen.h>
#include <fmt/format.h>

#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"

namespace isofront::dicom_labels {

void load(DcmFileFormat& file, const std::string& path, const DcmTagKey& stop) {
  const OFCondition result =
      file.loadFileUntilTag(path.c_str(), EXS_Unknown, EGL_noChange, DCM_MaxReadLength, ERM_autoDetect, stop);
  if (result.bad()) throw Error(fmt::format("it is cut short, damaged or gone ({})", result.text()));
  // Files often hold Latin-1 without saying so. ASCII, the default, is part of it.
  DcmDataset& dataset = *file.getDataset();
  const std::string declared = textOf(&dataset, DCM_SpecificCharacterSet);
  if (declared == "ISO_IR 192") return;
  const OFCondition decoded =
      dataset.convertCharacterSet(declared.empty() ? "ISO_IR 100" : declared.c_str(), "ISO_IR 192");
  if (decoded.bad())
    throw Error(fmt::format("its text cannot be decoded from the character set '{}'", declared));
}

std::vector<DcmItem*> itemsOf(DcmItem* item, const DcmTagKey& sequence) {
  DcmSequenceOfItems* found = nullptr;
  std::vector<DcmItem*> items;
  if (item == nullptr || item->findAndGetSequence(sequence, found).bad()) return items;
  for (DcmObject* next = found->nextInContainer(nullptr); next != nullptr;
       next = found->nextInContainer(next)) {
    items.push_back(static_cast<DcmItem*>(next));
  }
  return items;
}

DcmItem* firstOf(DcmItem* item, const DcmTagKey& sequence) {
  const std::vector<DcmItem*> items = itemsOf(item, sequence);
  return items.empty() ? nullptr : items[0];
}

std::string textOf(DcmItem* item, const DcmTagKey& tag) {
  const auto withoutPadding = [](std::string_view text) {
    return std::string(trim(text.substr(0, text.find('\0'))));
  };
  DcmElement* element = nullptr;
  if (item == nullptr || item->findAndGetElement(tag, element).bad()) return "";
  // Contour data of more than 64 KB are stored as bytes of an unknown type.
  Uint8* bytes = nullptr;
  if (element->ident() == EVR_UN && element->getUint8Array(bytes).good() && bytes != nullptr) {
    return withoutPadding({reinterpret_cast<const char*>(bytes), element->getLength()});
  }
  OFString text;
  element->getOFStringArray(text, OFFalse);
  return withoutPadding(text);
}

std::vector<double> numbersOf(DcmItem* item, const DcmTagKey& tag) {
  constexpr double kFarthest = 1e9;
  const std::string text = textOf(item, tag);
  std::vector<double> numbers;
  if (text.empty()) return numbers;
  try {
    for (const std::string& part : split(text, '\\')) numbers.push_back(parseNumber(trim(part), "It"));
  } catch (const UsageError&) {
    numbers = {2 * kFarthest};
  }
  for (const double number : numbers) {
    if (std::abs(number) > kFarthest)
      throw Error(fmt::format("it is damaged: its {} is no usable number", DcmTag(tag).getTagName()));
  }
  return numbers;
}

std::int32_t wholeOf(DcmItem* item, const DcmTagKey& tag) {
  const std::vector<double> numbers = numbersOf(item, tag);
  return numbers.empty() ? 0 : static_cast<std::int32_t>(numbers[0]);
}

}  // namespace isofront::dicom_labels
