#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace isofront {

enum class PixelType { UInt8, Int8, UInt16, Int16, UInt32, Int32, Float32, Float64 };

/// Calls `visit` with a zero of the C++ type that `type` names.
template <class Visit>
decltype(auto) visitPixelType(PixelType type, Visit visit) {
  switch (type) {
    case PixelType::UInt8:
      return visit(std::uint8_t{0});
    case PixelType::Int8:
      return visit(std::int8_t{0});
    case PixelType::UInt16:
      return visit(std::uint16_t{0});
    case PixelType::Int16:
      return visit(std::int16_t{0});
    case PixelType::UInt32:
      return visit(std::uint32_t{0});
    case PixelType::Int32:
      return visit(std::int32_t{0});
    case PixelType::Float32:
      return visit(0.0F);
    case PixelType::Float64:
      break;
  }
  return visit(0.0);
}

template <class T>
constexpr PixelType pixelTypeOf() {
  static_assert(std::is_floating_point_v<T> || (std::is_integral_v<T> && sizeof(T) <= 4));
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? PixelType::Float32 : PixelType::Float64;
  if (sizeof(T) == 1) return std::is_signed_v<T> ? PixelType::Int8 : PixelType::UInt8;
  if (sizeof(T) == 2) return std::is_signed_v<T> ? PixelType::Int16 : PixelType::UInt16;
  return std::is_signed_v<T> ? PixelType::Int32 : PixelType::UInt32;
}

inline std::size_t pixelBytes(PixelType type) {
  return visitPixelType(type, [](auto zero) { return sizeof(zero); });
}

/// "uint8", "float32" and so on.
std::string_view pixelTypeName(PixelType type);

}  // namespace isofront
