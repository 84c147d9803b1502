#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace isofront {

/// The parts between separators, empty ones too.
std::vector<std::string> split(std::string_view text, char separator);

/// The parts between runs of ASCII white space.
std::vector<std::string> wordsOf(std::string_view text);

/// Without ASCII white space at either end.
std::string_view trim(std::string_view text);

/// With ASCII letters in lower case.
std::string lowerCase(std::string_view text);

/// A finite number with a decimal point, whatever the locale. Throws UsageError, naming `subject`.
double parseNumber(std::string_view text, std::string_view subject);

/// Nothing unless all of the text is decimal digits, perhaps after a minus sign, that fit.
std::optional<std::int64_t> wholeNumberIn(std::string_view text);

}  // namespace isofront
