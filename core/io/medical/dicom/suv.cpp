// Body-weight SUV = activity concentration × weight / dose, both decayed to the same moment.

#include <fmt/format.h>

#include <charconv>
#include <chrono>

#include "core/io/medical/dicom/stack.h"

namespace isofront::medical {
namespace {

constexpr double kSecondsInDay = 86400;

[[noreturn]] void failSuv(std::string_view cause) {
  throw Unreadable(fmt::format("SUV cannot be computed, as {}. Open it without SUV", cause));
}

int digitsAt(std::string_view text, std::size_t first, std::size_t count) {
  const std::string_view digits = text.substr(std::min(first, text.size()), count);
  int value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

/// From YYYYMMDD, which may be empty, and HHMMSS.
double secondsOf(std::string_view date, std::string time) {
  using namespace std::chrono;
  std::erase(time, ':');
  const year_month_day when(year(digitsAt(date, 0, 4)), month(digitsAt(date, 4, 2)),
                            day(digitsAt(date, 6, 2)));
  const double wholeDays = when.ok() ? static_cast<double>(sys_days(when).time_since_epoch().count()) : 0;
  return wholeDays * kSecondsInDay + 3600 * digitsAt(time, 0, 2) + 60 * digitsAt(time, 2, 2) +
         digitsAt(time, 4, 2);
}

/// The series' time, unless later processing has set it past the first acquisition.
double scanStart(const DicomFile& file, const std::vector<DicomSlice>& series) {
  double start = file.has(Tag::kSeriesTime)
                     ? secondsOf(file.text(Tag::kSeriesDate), file.text(Tag::kSeriesTime))
                     : INFINITY;
  for (const DicomSlice& slice : series) {
    const DicomFile& other = *slice.file;
    if (!other.has(Tag::kAcquisitionTime)) continue;
    const Tag date = other.has(Tag::kAcquisitionDate) && file.has(Tag::kSeriesDate) ? Tag::kAcquisitionDate
                                                                                    : Tag::kSeriesDate;
    start = std::min(start, secondsOf(other.text(date), other.text(Tag::kAcquisitionTime)));
  }
  if (!std::isfinite(start)) failSuv("the time of the scan is missing");
  return start;
}

double secondsSinceInjection(const DicomFile& file, double scan, double halfLife) {
  const std::string& stamp = file.text(Tag::kInjectionDateTime);
  const bool dated = stamp.size() >= 12;
  if (!dated && !file.has(Tag::kInjectionTime)) failSuv("the time of the injection is missing");
  const double elapsed = scan - (dated ? secondsOf(stamp.substr(0, 8), stamp.substr(8))
                                       : secondsOf({}, file.text(Tag::kInjectionTime)));
  // A dynamic scan starts shortly before the injection.
  constexpr double kLead = 600;
  if (dated && elapsed >= -kLead && elapsed < 10 * halfLife) return elapsed;
  // The date is missing, or was shifted by an anonymiser. The time of day decides only for short-lived
  // tracers.
  const double withinDay = elapsed - kSecondsInDay * std::floor((elapsed + kLead) / kSecondsInDay);
  if (halfLife > kSecondsInDay / 4 || withinDay > 10 * halfLife)
    failSuv("the times of injection and scan do not fit together");
  return withinDay;
}

}  // namespace

double suvFactor(const DicomFile& file, const std::vector<DicomSlice>& series) {
  const std::string& units = file.text(Tag::kPetUnits);
  if (file.text(Tag::kModality) != "PT") failSuv("it is no PET series");
  if (units == "GML") return 1;
  if (units == "CNTS" && file.number(Tag::kPhilipsSuvFactor) > 0) return file.number(Tag::kPhilipsSuvFactor);
  if (units != "BQML") failSuv("its values are not in Bq/ml");
  const double grams = 1000 * file.number(Tag::kPatientWeight);
  const double dose = file.number(Tag::kInjectedDose);
  const double halfLife = file.number(Tag::kHalfLife);
  if (grams <= 0 || grams > 1e6) failSuv("the patient's weight is missing or not in kilograms");
  if (dose < 1e4) failSuv("the injected dose is missing or not in becquerels");
  if (file.text(Tag::kDecayCorrection) == "ADMIN") return grams / dose;
  if (file.text(Tag::kDecayCorrection) != "START") failSuv("its values are not corrected for decay");
  if (halfLife <= 0) failSuv("the tracer's half-life is missing");
  return grams / dose * std::exp2(secondsSinceInjection(file, scanStart(file, series), halfLife) / halfLife);
}

}  // namespace isofront::medical
