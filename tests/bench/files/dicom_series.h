#pragma once

#include <fmt/format.h>
#include <gdcmAttribute.h>
#include <gdcmImageChangeTransferSyntax.h>
#include <gdcmImageWriter.h>
#include <gdcmTrace.h>

#include <filesystem>

#include "core/base/error.h"
#include "core/image/image.h"

namespace isofront::bench {

/// Writes an int16 volume as a CT series in a new folder, a file for each slice.
inline void writeSeries(const std::filesystem::path& folder, const Image& image,
                        gdcm::TransferSyntax::TSType syntax) {
  gdcm::Trace::WarningOff();
  std::filesystem::create_directory(folder);
  const Geometry& grid = image.geometry();
  const auto sliceBytes = static_cast<std::uint32_t>(2 * grid.size[0] * grid.size[1]);
  const auto writeSlice = [&](std::int64_t k) {
    gdcm::ImageWriter writer;
    gdcm::Image& slice = writer.GetImage();
    slice.SetNumberOfDimensions(2);
    for (int axis = 0; axis < 2; ++axis) slice.SetDimension(axis, static_cast<unsigned>(grid.size[axis]));
    slice.SetSpacing(grid.spacing.data());
    for (int axis = 0; axis < 3; ++axis) slice.SetOrigin(axis, grid.toPoint(toContinuous({0, 0, k}))[axis]);
    const auto& axes = grid.direction;
    slice.SetDirectionCosines(std::array{axes[0], axes[3], axes[6], axes[1], axes[4], axes[7]}.data());
    slice.SetPixelFormat(gdcm::PixelFormat::INT16);
    slice.SetPhotometricInterpretation(gdcm::PhotometricInterpretation::MONOCHROME2);
    gdcm::DataElement pixels(gdcm::Tag(0x7fe0, 0x10));
    pixels.SetByteValue(reinterpret_cast<const char*>(&image.bytes()[k * sliceBytes]), sliceBytes);
    slice.SetDataElement(pixels);
    gdcm::ImageChangeTransferSyntax change;
    change.SetTransferSyntax(syntax);
    change.SetInput(slice);
    if (!change.Change()) throw Error("GDCM cannot compress a slice.");
    writer.SetImage(change.GetOutput());
    gdcm::DataSet& tags = writer.GetFile().GetDataSet();
    tags.Insert(gdcm::Attribute<0x08, 0x16>{"1.2.840.10008.5.1.4.1.1.2"}.GetAsDataElement());
    tags.Insert(gdcm::Attribute<0x20, 0x0d>{"2.25.2"}.GetAsDataElement());
    tags.Insert(gdcm::Attribute<0x20, 0x0e>{"2.25.1"}.GetAsDataElement());
    tags.Insert(gdcm::Attribute<0x20, 0x52>{"2.25.3"}.GetAsDataElement());
    writer.SetFileName((folder / fmt::format("{}.dcm", k)).c_str());
    if (!writer.Write()) throw Error("GDCM cannot write a slice.");
  };
  for (std::int64_t k = 0; k < grid.size[2]; ++k) writeSlice(k);
}

}  // namespace isofront::bench
