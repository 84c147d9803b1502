#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/progress.h"

namespace isofront::medical {

enum class Packing { None, Gzip, Zlib };

/// Gives the bytes of a piece, which may lie in `scratch`. Several threads call it at once.
using PieceSource =
    std::function<std::span<const std::byte>(std::int64_t number, std::vector<std::byte>& scratch)>;

/// Passes `lead` and then all pieces to `sink` as one gzip or zlib stream, made and verified on all cores.
void writePacked(std::string_view lead, std::int64_t pieces, const PieceSource& piece, Packing packing,
                 const std::function<void(std::span<const std::byte>)>& sink, const Progress& progress);

}  // namespace isofront::medical
