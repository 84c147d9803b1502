#pragma once

#include <array>

/// The window's arguments. Its parser, its man page and its completion all come from these.
namespace isofront::usage {

struct Argument {
  const char* name;
  const char* placeholder;  ///< What the help shows for an option's value.
  const char* help;
};

inline constexpr const char* kSummary = "Segment 2D and 3D images with level sets on OpenCL, in a window.";

inline constexpr Argument kFiles{
    "FILE", "", "A project, an image or a DICOM folder, then any labels for it, or scans to lay over it."};
inline constexpr Argument kDemo{"--demo", "", "Open the demo MRI with a seed placed."};
inline constexpr Argument kSaveDemo{"--save-demo", "FOLDER",
                                    "Write the demo's mask and a picture of the window, and exit."};
inline constexpr Argument kDevice{"--device", "INDEX|NAME|cpu|gpu",
                                  "The OpenCL device. Default: the fastest."};

inline constexpr std::array kArguments{kFiles, kDemo, kSaveDemo, kDevice};

}  // namespace isofront::usage
