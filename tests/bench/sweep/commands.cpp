#include "tests/bench/sweep/commands.h"

#include <fmt/format.h>

#include "tests/bench/sweep/cost.h"

namespace isofront::bench {

std::vector<SweptCommand> sweptCommands(const Scale& scale) {
  const auto from = [&](const Index& voxel) {
    return fmt::format("segment head.nii -o out/mask.nii.gz --seed {}",
                       fmt::join(inHead(scale.head, voxel).values, ","));
  };
  const std::string white = from(kWhiteMatter), ventricle = from(kVentricle);
  std::vector<SweptCommand> commands{
      {"--version", "--version"},
      {"devices", "devices"},
      {"selftest", "selftest"},
      {"info: .nii.gz", "info head.nii.gz"},
      {"info: DICOM", "info dicom"},
      {"convert: DICOM to .nii.gz", "convert dicom out/head.nii.gz"},
      {"convert: .nii to .nrrd", "convert head.nii out/head.nrrd"},
      {"convert: .nii to .tif", "convert head.nii out/head.tif"},
      {"segment: threshold, white matter", white + " --lower 98 --upper 130"},
      {"segment: auto, white matter", white},
      {"segment: auto, ventricles", ventricle},
      {"segment: edge, ventricles", ventricle + " --model edge --time 30"},
      {"segment: region, ventricles", ventricle + " --model region --time 30"},
      {"segment: local, ventricles", ventricle + " --model local --time 30"},
      {"segment: finish a mask",
       "segment head.nii --start white.nii.gz --preset finish-mask -o out/mask.nii.gz"},
      {"segment: speckle, a lake", "segment before.tif --units power --seed 50,50 -o out/lake.tif"},
      {"run: white matter, twice", "run recipe.json head.nii dicom -o out/masks"},
      {"water", "water after.tif --units power -o out/water.tif"},
      {"change: ratio-test", "change before.tif after.tif --units power -o out/change.tif"},
      {"change: plog-flicm",
       "change before.tif after.tif --units power --method plog-flicm -o out/change.tif"},
      {"labels: 116 to .seg.nrrd", "labels atlas.nii.gz -o out/atlas.seg.nrrd"},
      {"labels: 116 to DICOM SEG", "labels atlas.nii.gz --image dicom -o out/atlas.dcm"},
      {"detect: circles, to labels", "detect cells.tif --circles --radius-max 40 -o out/cells.tif"},
      {"detect: template", "detect cells.tif --template cell.tif"},
      {"detect: spheres", "detect head.nii --spheres --radius-min 8 --radius-max 16"},
      {"centerline: white matter", "centerline white.nii.gz -o out/lines.vtp"},
      {"radiograph", "radiograph head.nii --hounsfield -o out/film.png"},
      {"mesh: white matter", "mesh white.nii.gz -o out/white.stl"},
      {"mesh: φ to .obj", "mesh phi.nii -o out/white.obj"},
      {"mesh: decimated by 80%", "mesh white.nii.gz --decimate 80 -o out/white.ply"},
      {"mesh: each of 116", "mesh atlas.nii.gz --each -o out/part.vtp"},
      {"measure: 116, with the image", "measure atlas.nii.gz --image head.nii -o out/table.csv"},
      {"measure: 116, against others", "measure atlas.nii.gz --against others.nii.gz"}};
  for (const char* filter : {"gaussian", "median", "diffusion", "dct", "gradient", "sobel", "roberts",
                             "kirsch", "laplacian", "canny", "vesselness"}) {
    commands.push_back(
        {fmt::format("filter: {}", filter), fmt::format("filter head.nii {} -o out/head.nii", filter)});
  }
  for (const char* filter : {"lee", "refined-lee", "frost", "gamma-map"}) {
    commands.push_back({fmt::format("filter: {}", filter),
                        fmt::format("filter before.tif {} --units power -o out/scene.tif", filter)});
  }
  return commands;
}

}  // namespace isofront::bench
