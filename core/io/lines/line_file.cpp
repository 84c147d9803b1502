#include "core/io/lines/line_file.h"

#include <fmt/format.h>

#include "core/io/files/safe_write.h"

namespace isofront {

void writeLines(const std::filesystem::path& target, const std::vector<Polyline>& lines,
                const Geometry& grid) {
  std::string points, radii, connectivity, offsets, numbers;
  std::size_t count = 0, number = 0;
  for (const Polyline& line : lines) {
    for (const Point& point : line.points) {
      fmt::format_to(std::back_inserter(points), "{:.8g} {:.8g} {:.8g}\n", point[0], point[1], point[2]);
      fmt::format_to(std::back_inserter(connectivity), "{} ", count++);
    }
    radii += fmt::format("{:.6g}\n", fmt::join(line.radii, " "));
    offsets += fmt::format("{} ", count);
    numbers += fmt::format("{} ", ++number);
  }
  const std::string_view space = grid.orientationKnown ? "LPS" : "unknown";
  writeSafely(target, fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="PolyData" version="1.0" byte_order="LittleEndian">
<PolyData>
<FieldData>
<Array type="String" Name="SPACE" NumberOfTuples="1" format="ascii">{:d} 0</Array>
<Array type="String" Name="UNIT" NumberOfTuples="1" format="ascii">{:d} 0</Array>
</FieldData>
<Piece NumberOfPoints="{}" NumberOfLines="{}">
<PointData Scalars="Radius"><DataArray type="Float32" Name="Radius" format="ascii">
{}</DataArray></PointData>
<CellData><DataArray type="Int32" Name="Branch" format="ascii">{}</DataArray></CellData>
<Points><DataArray type="Float32" NumberOfComponents="3" format="ascii">
{}</DataArray></Points>
<Lines>
<DataArray type="Int32" Name="connectivity" format="ascii">{}</DataArray>
<DataArray type="Int32" Name="offsets" format="ascii">{}</DataArray>
</Lines>
</Piece>
</PolyData>
</VTKFile>
)",
                                  fmt::join(space, " "), fmt::join(grid.lengthUnit(), " "), count,
                                  lines.size(), radii, numbers, points, connectivity, offsets));
}

}  // namespace isofront
