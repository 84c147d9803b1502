#pragma once

#include "core/document/intensities.h"
#include "core/document/tools/tool.h"

namespace isofront {

class Session;

/// Paints the current label by the document's rule, or erases it.
class BrushTool : public Tool {
 public:
  enum class Kind { Brush, Eraser };
  BrushTool(Session& session, Kind kind) : session_(session), kind_(kind) {}

  [[nodiscard]] Description description() const override;
  [[nodiscard]] ParameterList options() const override;
  void press(const Pointer& pointer) override;
  void drag(const Pointer& pointer) override;
  [[nodiscard]] double brushRadius() const override;
  [[nodiscard]] bool usesDoubleClick() const override { return true; }

 private:
  Session& session_;
  Kind kind_;
  ContinuousIndex last_;
  bool erasing_ = false;
  bool everyLabel_ = false;
  std::optional<IntensityRange> range_;
};

}  // namespace isofront
