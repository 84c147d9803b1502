#include "core/io/files/text_file.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <fstream>

#include "core/base/error.h"

namespace isofront {
namespace {

/// With LF in place of CR LF and of CR.
std::string withLineFeeds(std::string_view text) {
  std::string lines;
  lines.reserve(text.size());
  char previous = 0;
  for (const char character : text) {
    if (character != '\n' || previous != '\r') lines += character == '\r' ? '\n' : character;
    previous = character;
  }
  return lines;
}

}  // namespace

std::string decodeText(std::string_view bytes) {
  const bool wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  iconv_t converter = iconv_open("UTF-8", wide ? "UTF-16" : "UTF-8");
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw Error("This system cannot convert UTF-16. Save the file with the encoding UTF-8.");
  std::string text(bytes.size() + bytes.size() / 2, '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  const std::string_view decoded(text.data(), text.size() - room);
  if ((wide ? decoded : bytes).contains('\0'))
    throw Error("It is no text, or is in a rare encoding. Save it as text with the encoding UTF-8.");
  text = withLineFeeds(decoded.substr(decoded.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  if (unread > 0) {
    throw Error(fmt::format("Line {} has a character that is {}. Save the file with the encoding UTF-8.",
                            std::ranges::count(text, '\n') + 1,
                            wide ? "damaged" : "in an older encoding, such as Windows-1252 (ANSI)"));
  }
  return text;
}

std::string readWholeFile(const std::filesystem::path& path, int mostMegabytes) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw Error(error.message() + ".");
  if (size > static_cast<std::uintmax_t>(mostMegabytes) << 20)
    throw Error(fmt::format("It is past the limit of {} MB for such a file.", mostMegabytes));
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw Error("It cannot be opened.");
  return bytes;
}

std::string readTextFile(const std::filesystem::path& path, int mostMegabytes) {
  return decodeText(readWholeFile(path, mostMegabytes));
}

}  // namespace isofront
