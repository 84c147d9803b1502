// VTK's writers cannot state the space in every format, and do not notice every failed write. These four
// layouts are a header and two arrays each; the tests read them back with VTK.

#include "core/io/mesh/mesh_file.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <span>

#include "core/base/error.h"
#include "core/io/files/safe_write.h"

namespace isofront {
namespace {

static_assert(std::endian::native == std::endian::little);

struct Frame {
  std::string_view space;
  std::string_view unit;

  [[nodiscard]] std::string comment() const {
    return fmt::format("Isofront surface. SPACE={} UNIT={}", space, unit);
  }
};

/// Passes small pieces on to a file in large ones.
class Output {
 public:
  explicit Output(const std::filesystem::path& target) : file_(target) {}

  void text(std::string_view piece) {
    buffer_.append(piece);
    if (buffer_.size() > (1U << 18)) flush();
  }
  template <class T>
  void binary(const T& value) {
    text({reinterpret_cast<const char*>(&value), sizeof(value)});
  }
  template <class T>
  void array(const std::vector<T>& values) {
    flush();
    file_.append(std::as_bytes(std::span(values)));
  }
  void commit() {
    flush();
    file_.commit();
  }

 private:
  void flush() {
    file_.append(buffer_);
    buffer_.clear();
  }

  PendingFile file_;
  std::string buffer_;
};

void writeStl(Output& output, const Mesh& mesh, const Frame& frame) {
  output.text(fmt::format("{:<80}", frame.comment()));
  output.binary(static_cast<std::uint32_t>(mesh.triangles.size()));
  for (const Mesh::Triangle& triangle : mesh.triangles) {
    const auto n = mesh.areaVector(triangle);
    const double scale = 1 / std::sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2] + 1e-300);
    const Mesh::Vertex normal{static_cast<float>(n[0] * scale), static_cast<float>(n[1] * scale),
                              static_cast<float>(n[2] * scale)};
    output.binary(
        std::array{normal, mesh.points[triangle[0]], mesh.points[triangle[1]], mesh.points[triangle[2]]});
    output.binary(std::uint16_t{0});
  }
}

void writePly(Output& output, const Mesh& mesh, const Frame& frame) {
  output.text(
      fmt::format("ply\nformat binary_little_endian 1.0\ncomment {}\n"
                  "element vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
                  "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
                  frame.comment(), mesh.points.size(), mesh.triangles.size()));
  output.array(mesh.points);
  for (const Mesh::Triangle& triangle : mesh.triangles) {
    output.binary(std::uint8_t{3});
    output.binary(triangle);
  }
}

void writeObj(Output& output, const Mesh& mesh, const Frame& frame) {
  output.text(fmt::format("# {}\n", frame.comment()));
  std::array<char, 128> line{};
  for (const Mesh::Vertex& p : mesh.points) {
    output.text({line.data(), fmt::format_to(line.data(), FMT_COMPILE("v {} {} {}\n"), p[0], p[1], p[2])});
  }
  for (const Mesh::Triangle& t : mesh.triangles) {
    output.text({line.data(),
                 fmt::format_to(line.data(), FMT_COMPILE("f {} {} {}\n"), t[0] + 1, t[1] + 1, t[2] + 1)});
  }
}

/// A string array in ASCII is its characters' codes, ended by 0.
std::string vtpString(std::string_view name, std::string_view value) {
  return fmt::format(R"(<Array type="String" Name="{}" NumberOfTuples="1" format="ascii">{:d} 0</Array>)",
                     name, fmt::join(value, " "));
}

void writeVtp(Output& output, const Mesh& mesh, const Frame& frame) {
  std::vector<std::int32_t> ends(mesh.triangles.size());
  for (std::size_t triangle = 0; triangle < ends.size(); ++triangle)
    ends[triangle] = static_cast<std::int32_t>(3 * (triangle + 1));
  const std::uint64_t pointBytes = std::span(mesh.points).size_bytes();
  const std::uint64_t cornerBytes = std::span(mesh.triangles).size_bytes();
  output.text(fmt::format(R"(<?xml version="1.0"?>
<!-- {} -->
<VTKFile type="PolyData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
<PolyData>
<FieldData>{}{}</FieldData>
<Piece NumberOfPoints="{}" NumberOfPolys="{}">
<Points><DataArray type="Float32" NumberOfComponents="3" format="appended" offset="0"/></Points>
<Polys>
<DataArray type="Int32" Name="connectivity" format="appended" offset="{}"/>
<DataArray type="Int32" Name="offsets" format="appended" offset="{}"/>
</Polys>
</Piece>
</PolyData>
<AppendedData encoding="raw">
_)",
                          frame.comment(), vtpString("SPACE", frame.space), vtpString("UNIT", frame.unit),
                          mesh.points.size(), mesh.triangles.size(), 8 + pointBytes,
                          16 + pointBytes + cornerBytes));
  output.binary(pointBytes);
  output.array(mesh.points);
  output.binary(cornerBytes);
  output.array(mesh.triangles);
  output.binary(std::uint64_t{std::span(ends).size_bytes()});
  output.array(ends);
  output.text("\n</AppendedData>\n</VTKFile>\n");
}

/// A half turn about z, so triangles still face outwards.
Mesh toRas(Mesh mesh) {
  for (Mesh::Vertex& point : mesh.points) point = {-point[0], -point[1], point[2]};
  return mesh;
}

}  // namespace

const std::vector<std::string>& meshSuffixes() {
  static const std::vector<std::string> kSuffixes{".stl", ".ply", ".obj", ".vtp"};
  return kSuffixes;
}

void writeMesh(const std::filesystem::path& target, const Mesh& mesh, const Geometry& grid,
               const Parameters& settings) {
  const std::string suffix = requireSuffix(target, meshSuffixes());
  const bool ras = settings.choice(mesh_setting::kSpace) == "ras";
  if (ras && !grid.orientationKnown)
    throw UsageError("The image's orientation is unknown, so there is no RAS space.");
  if (mesh.triangles.empty()) {
    throw Error(fmt::format("Cannot write {}: nothing is inside, so there is no surface.", target.string()));
  }
  const Frame frame{ras ? "RAS" : grid.orientationKnown ? "LPS" : "unknown", grid.lengthUnit()};
  const auto write = suffix == ".stl"   ? writeStl
                     : suffix == ".ply" ? writePly
                     : suffix == ".obj" ? writeObj
                                        : writeVtp;
  Output output(target);
  if (ras) {
    write(output, toRas(mesh), frame);
  } else {
    write(output, mesh, frame);
  }
  output.commit();
}

}  // namespace isofront
