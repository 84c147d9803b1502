#include "core/filters/tuning.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <mutex>

#include "core/base/error.h"
#include "core/io/files/safe_write.h"

namespace isofront {
namespace {

std::vector<LaunchShape> cpuShapes(const Workload& workload) {
  const int rows = workload.family == KernelFamily::Gaussian ? 4 : 1;
  std::vector<LaunchShape> shapes;
  for (const auto& [width, height] : {std::pair(4096, 16), {4096, 8}, {4096, 32}, {1024, 32}, {256, 64}}) {
    shapes.push_back({width, height, rows, workload.volume ? 32 : 1});
  }
  return shapes;
}

std::vector<LaunchShape> gpuShapes(const Workload& workload) {
  if (workload.family == KernelFamily::Gaussian) {
    return {{128, 1, 8}, {256, 1, 8}, {64, 2, 8}, {32, 4, 8}, {128, 1, 4}, {256, 1, 4}, {64, 2, 2}};
  }
  const bool fixedRows = workload.family == KernelFamily::Median;
  const int heavyRows = fixedRows || workload.family == KernelFamily::Diffusion ? 2 : 0;
  const int rows = heavyRows != 0 ? heavyRows : workload.volume ? 4 : 8;
  std::vector<LaunchShape> shapes;
  for (const bool local : {true, false}) {
    const int depth = workload.volume && local ? (workload.large ? 8 : 2) : 1;
    for (const auto& [width, height] : {std::pair(32, 4), {128, 1}, {32, 8}, {16, 16}, {8, 8}}) {
      shapes.push_back({width, height, rows, depth, local});
    }
    if (!fixedRows) shapes.push_back({32, 4, rows == 4 ? 8 : 4, depth, local});
  }
  return shapes;
}

/// The first line of a tuning file. The number changes with the format and with the kernels.
std::string tuningHeading(const Device& device) {
  const DeviceInfo& info = device.info();
  return fmt::format("Isofront tuning 1; {}; {}; {}; {} units; {} shape", info.platform, info.name,
                     info.driver, info.computeUnits, device.shape() == KernelShape::Gpu ? "GPU" : "CPU");
}

struct LoadedTunings {
  std::mutex guard;
  std::map<std::filesystem::path, std::shared_ptr<const Tuning>> byFile;
};

LoadedTunings& loadedTunings() {
  static LoadedTunings loaded;
  return loaded;
}

}  // namespace

std::string LaunchShape::name() const {
  return fmt::format("{}x{} rows {} depth {} {}", width, height, rows, depth, local ? "local" : "global");
}

std::string Workload::name() const {
  constexpr std::array kNames = {"gaussian", "edges", "canny", "median", "diffusion"};
  return fmt::format("{} {} {}", kNames.at(static_cast<std::size_t>(family)), volume ? "3D" : "2D",
                     large ? "large" : "small");
}

Workload workloadOf(KernelFamily family, const Geometry& geometry) {
  return {family, !geometry.is2d(), geometry.voxelCount() >= 1 << 20};
}

std::vector<Workload> allWorkloads() {
  std::vector<Workload> workloads;
  for (int family = 0; family <= static_cast<int>(KernelFamily::Diffusion); ++family) {
    for (const bool volume : {false, true}) {
      for (const bool large : {false, true})
        workloads.push_back({static_cast<KernelFamily>(family), volume, large});
    }
  }
  return workloads;
}

std::vector<LaunchShape> candidateShapes(const Device& device, const Workload& workload) {
  return device.shape() == KernelShape::Gpu ? gpuShapes(workload) : cpuShapes(workload);
}

std::shared_ptr<const Tuning> Tuning::of(const Device& device) {
  LoadedTunings& loaded = loadedTunings();
  const std::scoped_lock lock(loaded.guard);
  auto& tuning = loaded.byFile[fileOf(device)];
  if (!tuning) tuning = std::make_shared<Tuning>(read(device));
  return tuning;
}

std::filesystem::path Tuning::fileOf(const Device& device) {
  if (device.cacheFolder().empty()) return {};
  return device.cacheFolder() /
         fmt::format("tuning-{:016x}.txt", std::hash<std::string>()(tuningHeading(device)));
}

LaunchShape Tuning::shape(const Device& device, const Workload& workload) const {
  const auto found = chosen_.find(workload.name());
  return found != chosen_.end() ? found->second : candidateShapes(device, workload).front();
}

Tuning& Tuning::choose(const Workload& workload, const LaunchShape& shape) {
  chosen_[workload.name()] = shape;
  return *this;
}

// Only lines that this version could have written are taken, so no number in the file reaches a kernel.
Tuning Tuning::read(const Device& device) {
  std::ifstream stream(fileOf(device));
  std::string line;
  if (!std::getline(stream, line) || line != tuningHeading(device)) return {};
  std::map<std::string, std::pair<Workload, LaunchShape>> known;
  for (const Workload& workload : allWorkloads()) {
    for (const LaunchShape& shape : candidateShapes(device, workload)) {
      known[fmt::format("{}: {}", workload.name(), shape.name())] = {workload, shape};
    }
  }
  Tuning tuning;
  while (std::getline(stream, line)) {
    const auto found = known.find(line);
    if (found == known.end()) return {};
    tuning.choose(found->second.first, found->second.second);
  }
  return tuning;
}

void Tuning::save(const Device& device) const {
  const std::filesystem::path file = fileOf(device);
  if (file.empty()) throw Error("There is no folder to keep the tuning in. Set XDG_CACHE_HOME or HOME.");
  std::error_code failure;  // Writing names the cause.
  std::filesystem::create_directories(file.parent_path(), failure);
  std::string text = tuningHeading(device) + '\n';
  for (const auto& [workload, shape] : chosen_) text += fmt::format("{}: {}\n", workload, shape.name());
  writeSafely(file, text);
  const std::scoped_lock lock(loadedTunings().guard);
  loadedTunings().byFile[file] = std::make_shared<Tuning>(*this);
}

}  // namespace isofront
