// libFuzzer's way into the parser that $ISOFRONT_FUZZ names. If the last argument is a folder, which is then
// the corpus, the parser's samples are added to it.

#include <fmt/format.h>

#include <fstream>

#include "core/base/error.h"
#include "tests/fuzz/parsers.h"

namespace {
const isofront::test::Parser* chosen = nullptr;
}

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) try {
  const char* name = std::getenv("ISOFRONT_FUZZ");
  chosen = &isofront::test::parserNamed(name ? name : "");
  const std::filesystem::path corpus = (*arguments)[*count - 1];
  if (!std::filesystem::is_directory(corpus)) return 0;
  int number = 0;
  for (const std::string& sample : chosen->samples())
    std::ofstream(corpus / fmt::format("sample-{}", ++number), std::ios::binary) << sample;
  return 0;
} catch (const isofront::UsageError& error) {
  fmt::print(stderr, "{}\n", error.what());
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
  [[maybe_unused]] const std::string refusal = chosen->refusalOf({bytes, bytes + count});
  return 0;
}
