// NIfTI-1, NIfTI-2 and Analyze 7.5, in one file or as a pair.

#include <fmt/format.h>
#include <nifti1.h>
#include <nifti2.h>

#include <algorithm>

#include "core/io/files/file_names.h"
#include "core/io/medical/arrays/nifti_forms.h"
#include "core/io/medical/arrays/stored_array.h"
#include "core/io/medical/output.h"

namespace isofront::medical {
namespace {

/// The fields that both versions share, in this machine's byte order.
struct NiftiHeader {
  std::array<std::int64_t, 8> dim{};
  int datatype = 0;
  double voxelOffset = 0;
  Rescale rescale;
  NiftiForms forms;
  char storage = 0;  ///< '+' for one file, 'i' for a pair, 0 for Analyze.
};

template <class Stored>
NiftiHeader parseNiftiHeader(std::string_view bytes, bool bigEndian) {
  if (bytes.size() < sizeof(Stored)) failTruncated();
  NiftiHeader header;
  const auto get = [&](auto& value, auto sample, std::size_t offset, std::size_t index = 0) {
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): xyzt_units is a char, of which only low bits are used.
    value = fieldAt<decltype(sample)>(bytes, offset + index * sizeof sample, bigEndian);
  };
  const Stored model{};
  for (int n = 0; n < 8; ++n) get(header.dim[n], model.dim[0], offsetof(Stored, dim), n);
  for (int n = 0; n < 4; ++n) get(header.forms.pixdim[n], model.pixdim[0], offsetof(Stored, pixdim), n);
  get(header.datatype, model.datatype, offsetof(Stored, datatype));
  get(header.voxelOffset, model.vox_offset, offsetof(Stored, vox_offset));
  // SPM keeps a scale factor at the same place in Analyze files.
  get(header.rescale.slope, model.scl_slope, offsetof(Stored, scl_slope));
  const std::string_view magic = bytes.substr(offsetof(Stored, magic), 4);
  if (magic[0] == 'n' && (magic[1] == '+' || magic[1] == 'i') && magic[3] == 0) {
    header.storage = magic[1];
    get(header.rescale.intercept, model.scl_inter, offsetof(Stored, scl_inter));
    get(header.forms.qformCode, model.qform_code, offsetof(Stored, qform_code));
    get(header.forms.sformCode, model.sform_code, offsetof(Stored, sform_code));
    get(header.forms.units, model.xyzt_units, offsetof(Stored, xyzt_units));
    for (int n = 0; n < 6; ++n)
      get(header.forms.quaternion[n], model.quatern_b, offsetof(Stored, quatern_b), n);
    for (int n = 0; n < 12; ++n) get(header.forms.sform[n], model.srow_x[0], offsetof(Stored, srow_x), n);
  } else {
    header.forms.units = NIFTI_UNITS_MM;
  }
  if (!std::isfinite(header.rescale.intercept)) header.rescale.intercept = 0;
  if (!std::isnormal(header.rescale.slope)) header.rescale = {};
  if (header.dim[0] < 1 || header.dim[0] > 7) failDamaged("it gives an impossible number of axes");
  if (!(header.voxelOffset >= 0 && header.voxelOffset < 1e15)) failDamaged("its voxels begin nowhere");
  for (int n = 1; n < 8; ++n) {
    if (n > header.dim[0] || (n > 3 && header.dim[n] == 0)) header.dim[n] = 1;
  }
  return header;
}

SampleType niftiSampleType(int datatype) {
  const auto* known = std::ranges::find(kNiftiTypeCodes, datatype);
  if (known != kNiftiTypeCodes.end())
    return SampleType::of(static_cast<PixelType>(known - kNiftiTypeCodes.begin()));
  if (datatype == DT_INT64) return {SampleType::Signed, 8};
  if (datatype == DT_UINT64) return {SampleType::Unsigned, 8};
  if (datatype == DT_RGB24 || datatype == DT_RGBA32) return {};
  if (datatype == DT_COMPLEX64 || datatype == DT_COMPLEX128)
    return {SampleType::Real, datatype == DT_COMPLEX64 ? 4 : 8};
  throw Unreadable(fmt::format("its data type {} is not supported. Save it as integers or floats", datatype));
}

std::filesystem::path pairedData(const std::filesystem::path& header) {
  const bool gzipped = suffixOf(header) == ".gz";
  std::filesystem::path data = gzipped ? header.parent_path() / header.stem() : header;
  const std::filesystem::path stem = data;
  for (const char* suffix : {gzipped ? ".img.gz" : ".img", ".IMG", gzipped ? ".img" : ".img.gz"}) {
    data = std::filesystem::path(stem).replace_extension(suffix);
    if (std::filesystem::exists(data)) return data;
  }
  throw Unreadable("the .img file with its voxels is missing. Put it beside the header");
}

template <class Stored>
std::string niftiHeaderBytes(const Output& output, const NiftiForms& forms, std::string_view magic) {
  const Image& image = output.channels.front();
  Stored stored{};
  std::string bytes(sizeof stored + 4, '\0');  // Four zeros say that no extension follows.
  const auto put = [](auto& field, auto value) {
    field = static_cast<std::remove_reference_t<decltype(field)>>(value);
  };
  stored.sizeof_hdr = sizeof stored;
  std::ranges::copy(magic, stored.magic);
  std::ranges::fill(stored.dim, 1);
  std::ranges::fill(stored.pixdim, 1);
  put(stored.dim[0], output.dimensions);
  for (int n = 0; n < 3; ++n) put(stored.dim[n + 1], image.geometry().size[n]);
  put(stored.datatype, kNiftiTypeCodes.at(static_cast<std::size_t>(image.type())));
  put(stored.bitpix, 8 * pixelBytes(image.type()));
  put(stored.vox_offset, bytes.size());
  stored.scl_slope = 1;
  put(stored.xyzt_units, XYZT_TO_SPACE(forms.units));
  put(stored.qform_code, forms.qformCode);
  put(stored.sform_code, forms.sformCode);
  const std::array quaternion = {&stored.quatern_b, &stored.quatern_c, &stored.quatern_d,
                                 &stored.qoffset_x, &stored.qoffset_y, &stored.qoffset_z};
  for (int n = 0; n < 6; ++n) put(*quaternion[n], forms.quaternion[n]);
  for (int n = 0; n < 4; ++n) {
    put(stored.pixdim[n], forms.pixdim[n]);
    put(stored.srow_x[n], forms.sform[n]);
    put(stored.srow_y[n], forms.sform[4 + n]);
    put(stored.srow_z[n], forms.sform[8 + n]);
  }
  std::memcpy(bytes.data(), &stored, sizeof stored);
  return bytes;
}

}  // namespace

Contents openNifti(const std::filesystem::path& path) {
  const FileStart start = readStart(path, sizeof(nifti_2_header));
  const bool bigEndian = start.bytes[0] == 0;
  const auto headerSize = fieldAt<std::uint32_t>(start.bytes, 0, bigEndian);
  const bool second = headerSize == sizeof(nifti_2_header);
  if (!second && headerSize != sizeof(nifti_1_header)) failDamaged("its header is neither NIfTI nor Analyze");
  const NiftiHeader header = second ? parseNiftiHeader<nifti_2_header>(start.bytes, bigEndian)
                                    : parseNiftiHeader<nifti_1_header>(start.bytes, bigEndian);
  const auto& dim = header.dim;
  Contents contents{.source = {.format = second           ? "NIfTI-2"
                                         : header.storage ? "NIfTI-1"
                                                          : "Analyze",
                               .files = {path},
                               .dimensions = dim[0] < 3 ? 2 : 3,
                               .volumes = checkedProduct({dim[4], dim[5], dim[6], dim[7]}),
                               .nifti = header.forms}};
  checkLimits({dim[1], dim[2], dim[3]}, 1, 1);
  contents.placement = placementOf(header.forms, {dim[1], dim[2], dim[3]}, contents.warnings);

  StoredArray array{.type = niftiSampleType(header.datatype), .rescale = header.rescale};
  array.type.bigEndian = bigEndian;
  ImageSource& source = contents.source;
  if (header.datatype == DT_RGB24 || header.datatype == DT_RGBA32) {
    source.channels = header.datatype == DT_RGB24 ? 3 : 4;
    source.colour = true;
    array.rescale = {};
  } else if (header.datatype == DT_COMPLEX64 || header.datatype == DT_COMPLEX128) {
    source.channels = 2;
  } else if (dim[5] == source.volumes) {  // The fifth axis holds a voxel's vector.
    std::swap(source.channels, source.volumes);
    array.planar = true;
  }
  const auto offset = static_cast<std::int64_t>(header.voxelOffset);
  if (header.storage == '+') {
    array.locate(path, start.gzipped, std::max<std::int64_t>(offset, headerSize + 4));
  } else {
    const auto data = pairedData(path);
    array.locate(data, data.extension() == ".gz", offset);
  }
  attachArray(contents, std::move(array));
  return contents;
}

void writeNifti(const Output& output) {
  const Geometry& grid = output.grid();
  const ImageSource* source = output.options.source;
  const bool carried = source && source->nifti && !source->resampled && source->grid.sameGrid(grid, 1e-4);
  const NiftiForms forms = carried ? *source->nifti : formsOf(grid);
  const std::string header = std::ranges::max(grid.size) <= INT16_MAX
                                 ? niftiHeaderBytes<nifti_1_header>(output, forms, "n+1")
                                 : niftiHeaderBytes<nifti_2_header>(output, forms, {"n+2\0\r\n\032\n", 8});
  PendingFile file(output.target);
  const auto packing = output.suffix == ".nii.gz" ? Packing::Gzip : Packing::None;
  writeSamples(output, header, packing, [&](std::span<const std::byte> bytes) { file.append(bytes); });
  file.commit();
}

}  // namespace isofront::medical
