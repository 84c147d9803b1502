#pragma once

#include <string>
#include <vector>

#include "core/levelset/engine/field.h"

namespace isofront::levelset {

/// Checks a field between launches, on the host.
class InvariantChecker {
 public:
  InvariantChecker(Field& field, const Geometry& geometry);

  /// Each broken invariant, once.
  [[nodiscard]] const std::vector<std::string>& findings() const { return findings_; }

 private:
  void checkTiles(Field& field);
  void checkValues(Field& field, const Image& phi);
  void expect(bool holds, const char* finding);

  std::vector<std::string> findings_;
};

}  // namespace isofront::levelset
