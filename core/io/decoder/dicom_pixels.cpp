#include <gdcmJPEGCodec.h>
#include <gdcmLookupTable.h>
#include <gdcmPixmapReader.h>
#include <gdcmSequenceOfFragments.h>

#include <algorithm>
#include <cmath>

#include "core/io/decoder/lossless_jpeg.h"
#include "core/io/decoder/protocol.h"

namespace isofront::decoder {
namespace {

using Photometric = gdcm::PhotometricInterpretation;

constexpr const char* kUndecodable = "its pixels are damaged, or compressed in a way that GDCM does not read";

void interleavePlanes(std::string& samples, const PixelLayout& layout) {
  const std::size_t pixels = static_cast<std::size_t>(layout.columns) * layout.rows;
  for (std::size_t start = 0; start < samples.size(); start += 3 * pixels * layout.bytes) {
    const std::string planes = samples.substr(start, 3 * pixels * layout.bytes);
    for (std::size_t n = 0; n < 3 * pixels; ++n) {
      planes.copy(&samples[start + n * layout.bytes], layout.bytes, (n % 3 * pixels + n / 3) * layout.bytes);
    }
  }
}

/// The inverse of the equations for YBR_FULL in PS3.3 C.7.6.3.1.2.
void ybrToRgb(std::string& samples) {
  const auto byte = [](double value) {
    return static_cast<std::uint8_t>(std::clamp(value + 0.5, 0.0, 255.0));
  };
  auto* pixel = reinterpret_cast<std::uint8_t*>(samples.data());
  for (std::size_t n = 0; n < samples.size() / 3; ++n, pixel += 3) {
    const double luma = pixel[0];
    const double blue = pixel[1] - 128.0;
    const double red = pixel[2] - 128.0;
    pixel[0] = byte(luma + 1.402 * red);
    pixel[1] = byte(luma - 0.344136 * blue - 0.714136 * red);
    pixel[2] = byte(luma + 1.772 * blue);
  }
}

/// Whether the image is a single frame of the usual lossless JPEG, which is then in `samples`.
bool decodedDirectly(const gdcm::Pixmap& image, std::string& samples) {
  const gdcm::SequenceOfFragments* fragments = image.GetDataElement().GetSequenceOfFragments();
  const gdcm::PixelFormat& format = image.GetPixelFormat();
  if (!fragments || format.GetBitsAllocated() != 16 ||
      !gdcm::JPEGCodec().CanDecode(image.GetTransferSyntax()) ||
      samples.size() != std::size_t{2} * image.GetColumns() * image.GetRows())
    return false;
  std::string stream(fragments->ComputeByteLength(), '\0');
  return fragments->GetBuffer(stream.data(), stream.size()) &&
         decodeLosslessJpeg(stream, image.GetColumns(), format.GetBitsStored(),
                            {reinterpret_cast<std::uint16_t*>(samples.data()), samples.size() / 2});
}

}  // namespace

std::string dicomPixels(const std::string& path) {
  gdcm::PixmapReader reader;  // ImageReader also interprets the geometry, and aborts on some.
  reader.SetFileName(path.c_str());
  if (!reader.Read()) throw std::runtime_error(kUndecodable);
  const gdcm::Pixmap& image = reader.GetPixmap();
  if (image.GetPixelFormat().GetBitsAllocated() > 16 &&
      image.GetTransferSyntax().GetSwapCode() == gdcm::SwapCode::BigEndian) {
    throw std::runtime_error(
        "writers disagree on the order of 32-bit big-endian pixels. Export it as little-endian");
  }
  std::string samples;
  samples.reserve(image.GetBufferLength() + sizeof(PixelLayout));
  samples.resize(image.GetBufferLength());
  if (!decodedDirectly(image, samples) && !image.GetBuffer(samples.data()))
    throw std::runtime_error(kUndecodable);

  const gdcm::PixelFormat& format = image.GetPixelFormat();
  PixelLayout layout{
      .columns = static_cast<int>(image.GetColumns()),
      .rows = static_cast<int>(image.GetRows()),
      .frames = image.GetNumberOfDimensions() > 2 ? static_cast<int>(image.GetDimension(2)) : 1,
      .channels = format.GetSamplesPerPixel(),
      .bytes = (format.GetBitsAllocated() + 7) / 8};
  const Photometric::PIType colours = image.GetPhotometricInterpretation();
  if (layout.channels == 3 && image.GetPlanarConfiguration() == 1) interleavePlanes(samples, layout);
  if (layout.bytes == 1 && (colours == Photometric::YBR_FULL || colours == Photometric::YBR_FULL_422))
    ybrToRgb(samples);
  if (colours == Photometric::PALETTE_COLOR) {
    std::string rgb(3 * samples.size(), '\0');
    if (!image.GetLUT().Decode(rgb.data(), rgb.size(), samples.data(), samples.size()))
      throw std::runtime_error(kUndecodable);
    samples = std::move(rgb);
    layout.channels = 3;
  }
  appendLayout(samples, layout);
  return samples;
}

}  // namespace isofront::decoder
