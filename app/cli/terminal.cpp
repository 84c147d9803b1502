#include "app/cli/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>

#include "core/compute/build_watch.h"

namespace isofront::cli {
namespace {

std::atomic<bool> interrupted = false;

void onInterrupt(int /*signal*/) {
  if (interrupted.exchange(true)) _exit(130);
}

std::string valueText(const Report& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_null()) return "unknown";
  if (value.is_number_float()) return fmt::format("{:.7g}", value.get<double>());
  if (!value.is_array()) return value.dump(-1, ' ', false, Report::error_handler_t::replace);
  std::vector<std::string> parts;
  for (const Report& part : value) parts.push_back(valueText(part));
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

Progress terminalProgress() {
  std::signal(SIGINT, onInterrupt);
  std::signal(SIGTERM, onInterrupt);
  const bool visible = isatty(STDERR_FILENO) != 0;
  watchBuilds([visible](bool building) {
    if (building && interrupted) throw Cancelled();
    clearProgress();
    if (building && visible) std::fputs("Building kernels. Later runs take them from a cache.", stderr);
  });
  return Progress([visible, clock = Stopwatch(), nextDraw = 0.3](double fraction) mutable {
    constexpr int kWidth = 40;
    if (visible && clock.seconds() > nextDraw) {
      nextDraw = clock.seconds() + 0.1;
      const int filled = std::clamp(static_cast<int>(fraction * kWidth), 0, kWidth);
      fmt::print(stderr, "\r[{:<{}}] {:3.0f}%", std::string(filled, '#'), kWidth, 100 * fraction);
    }
    return !interrupted;
  });
}

void clearProgress() {
  if (isatty(STDERR_FILENO) != 0) std::fputs("\r\033[K", stderr);
}

std::string asText(const Report& report, const std::string& indent) {
  std::size_t width = 0;
  for (const auto& item : report.items()) width = std::max(width, item.key().size());
  std::string text;
  for (const auto& item : report.items()) {
    const Report& value = item.value();
    if (value.is_structured() && value.empty()) continue;
    if (value.is_object()) {
      text += indent + item.key() + "\n" + asText(value, indent + "  ");
    } else if (value.is_array() && value.front().is_object()) {
      text += indent + item.key() + "\n";
      for (const Report& row : value)
        text += asText(row, indent + "  ") + (&row == &value.back() ? "" : "\n");
    } else {
      text += fmt::format("{}{:<{}}  {}\n", indent, item.key(), width, valueText(value));
    }
  }
  return text;
}

}  // namespace isofront::cli
