#pragma once

namespace isofront {

enum class Resampling {
  Linear,   ///< In power.
  Average,  ///< Of the power that each pixel covers, as multilooking takes it.
  Nearest   ///< For labels, whose values stay as they are.
};

}  // namespace isofront
