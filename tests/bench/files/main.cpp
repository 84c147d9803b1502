// Opening and saving beside plain ITK, with the files in the page cache. Usage: bench_files [SLICES]

#include <fcntl.h>
#include <fmt/format.h>
#include <itkGDCMImageIO.h>
#include <itkGDCMSeriesFileNames.h>
#include <itkImageFileWriter.h>
#include <itkImageSeriesReader.h>
#include <itkNiftiImageIO.h>
#include <unistd.h>

#include "core/base/stopwatch.h"
#include "core/io/files/parallel.h"
#include "core/io/medical/read.h"
#include "core/io/medical/write.h"
#include "tests/bench/files/dicom_series.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace {

using namespace isofront;
using Path = std::filesystem::path;

void compare(std::string_view name, const std::function<void()>& ours, const std::function<void()>& peer) {
  const auto seconds = [](const auto& run) {
    const Stopwatch clock;
    run();
    return clock.seconds();
  };
  // They take turns, because the disk's speed drifts.
  std::array<double, 5> owns{}, itks{};
  for (std::size_t round = 0; round < owns.size(); ++round) {
    owns[round] = seconds(ours);
    itks[round] = seconds(peer);
  }
  std::ranges::sort(owns);
  std::ranges::sort(itks);
  const double own = owns[owns.size() / 2];
  const double itk = itks[itks.size() / 2];
  fmt::print("{:<40} {:8.3f} s {:8.3f} s {:6.1f}×\n", name, own, itk, itk / own);
  std::fflush(stdout);
}

/// A noisy cylinder in air, in 12 bits.
Image phantom(std::int64_t slices) {
  std::minstd_rand random(1);
  return test::makeImage({.size = {512, 512, slices}}, PixelType::Int16, [&](const Index& at) {
    const bool body = (at[0] - 256) * (at[0] - 256) + (at[1] - 256) * (at[1] - 256) < 200 * 200;
    return static_cast<double>(body ? 1000 + random() % 64 : 20 + random() % 8);
  });
}

void compareSeries(std::string_view name, const Path& folder) {
  Image ours;
  using SeriesReader = itk::ImageSeriesReader<itk::Image<std::int16_t, 3>>;
  SeriesReader::Pointer reader;
  compare(
      name, [&] { ours = readImage(folder).image; },
      [&] {
        const auto names = itk::GDCMSeriesFileNames::New();
        names->SetDirectory(folder.string());
        reader = SeriesReader::New();
        reader->SetImageIO(itk::GDCMImageIO::New());
        reader->SetFileNames(names->GetInputFileNames());
        reader->Update();
      });
  if (!std::ranges::equal(ours.voxels<std::int16_t>(),
                          std::span(reader->GetOutput()->GetBufferPointer(), ours.geometry().voxelCount()))) {
    throw Error("ITK reads other voxels.");
  }
}

/// What a safe save adds to ITK's.
void syncAndReadBack(const Path& path) {
  const int file = open(path.c_str(), O_RDONLY);
  fsync(file);
  std::vector<char> block(1 << 20);
  while (read(file, block.data(), block.size()) > 0) continue;
  close(file);
}

/// Both open the file that ITK saved.
template <class T>
void compareNifti(const std::string& name, Image image, const Path& own, const Path& peer) {
  using ItkImage = itk::Image<T, 3>;
  const auto copy = ItkImage::New();
  typename ItkImage::SizeType size;
  for (int axis = 0; axis < 3; ++axis) size[axis] = image.geometry().size[axis];
  copy->SetRegions(size);
  copy->GetPixelContainer()->SetImportPointer(image.voxels<T>().data(), image.geometry().voxelCount());
  compare(
      "save " + name, [&] { writeImage(own, image); },
      [&] {
        const auto writer = itk::ImageFileWriter<ItkImage>::New();
        writer->SetImageIO(itk::NiftiImageIO::New());
        writer->SetFileName(peer.string());
        writer->SetInput(copy);
        writer->Update();
        if (peer.extension() == ".nii") syncAndReadBack(peer);
      });
  fmt::print("  {} kB, ITK's {} kB\n", std::filesystem::file_size(own) / 1000,
             std::filesystem::file_size(peer) / 1000);
  compare(
      "open " + name, [&] { readImage(peer); },
      [&] {
        const auto reader = itk::ImageFileReader<ItkImage>::New();
        reader->SetImageIO(itk::NiftiImageIO::New());
        reader->SetFileName(peer.string());
        reader->Update();
      });
}

}  // namespace

int main(int count, char** arguments) try {
  const test::ScratchFolder folder;
  gdcm::Trace::WarningOff();
  fmt::print("{} cores\n{:<40} {:>10} {:>10}\n", workerCount(1000), "", "Isofront", "ITK");
  const Mask ball = test::makeMask({.size = {512, 512, 512}}, [](const Index& at) {
    return (at[0] - 256) * (at[0] - 256) + (at[1] - 256) * (at[1] - 256) + (at[2] - 256) * (at[2] - 256) <
           230 * 230;
  });
  compareNifti<std::uint8_t>("512³ mask, .nii.gz", ball.image(), folder / "a.nii.gz", folder / "b.nii.gz");
  const Image scan = phantom(count > 1 ? std::stoi(arguments[1]) : 500);
  compareNifti<std::int16_t>("CT, .nii (saves are synced)", scan, folder / "c.nii", folder / "d.nii");
  compareNifti<std::int16_t>("40 slices of CT, .nii.gz", phantom(40), folder / "e.nii.gz",
                             folder / "f.nii.gz");
  bench::writeSeries(folder / "jpeg", scan, gdcm::TransferSyntax::JPEGLosslessProcess14_1);
  compareSeries("open DICOM series, lossless JPEG", folder / "jpeg");
  bench::writeSeries(folder / "plain", scan, gdcm::TransferSyntax::ExplicitVRLittleEndian);
  compareSeries("open DICOM series, uncompressed", folder / "plain");
  const Path real = test::dataFolder() / "medical/abdomen_ct_dicom_512/dicom";
  if (std::filesystem::exists(real)) compareSeries("open abdomen_ct_dicom_512, JPEG 2000", real);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
