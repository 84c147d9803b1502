#include <itkBMPImageIO.h>
#include <itkJPEGImageIO.h>

#include "core/io/decoder/protocol.h"

namespace isofront::decoder {

std::string picturePixels(const std::string& path, bool jpeg) {
  const itk::ImageIOBase::Pointer reader = jpeg ? itk::ImageIOBase::Pointer(itk::JPEGImageIO::New())
                                                : itk::ImageIOBase::Pointer(itk::BMPImageIO::New());
  try {
    reader->SetFileName(path);
    reader->ReadImageInformation();
    const PixelLayout layout{.columns = static_cast<int>(reader->GetDimensions(0)),
                             .rows = static_cast<int>(reader->GetDimensions(1)),
                             .channels = static_cast<int>(reader->GetNumberOfComponents())};
    std::string samples;
    samples.reserve(reader->GetImageSizeInBytes() + sizeof layout);
    samples.resize(reader->GetImageSizeInBytes());
    reader->Read(samples.data());
    appendLayout(samples, layout);
    return samples;
  } catch (const itk::ExceptionObject&) {
    throw std::runtime_error("it is damaged, or of a kind that ITK does not read. Save it as PNG");
  }
}

}  // namespace isofront::decoder
