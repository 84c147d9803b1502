#pragma once

#include <optional>

#include "core/document/filtering.h"
#include "core/document/layers.h"
#include "core/document/measuring.h"
#include "core/document/scene_state.h"
#include "core/document/segmenter.h"

namespace isofront {

/// How a project finds an image again, and knows whether it is the same.
struct ImageReference {
  std::filesystem::path path;  ///< Absolute. After reading, from where the project now lies.
  ReadOptions choice;
  std::uint32_t checksum = 0;
  std::filesystem::path savedAt;  ///< After reading: where it lay when the project was written.

  bool operator==(const ImageReference& other) const {
    return path == other.path && checksum == other.checksum;
  }
};

/// What a user would have to do again if it were lost.
struct Work {
  ImageReference image;
  LabelSet labels;
  std::vector<Seed> seeds;
  std::vector<Seed> outside;
  std::optional<Region> box;
  SparseMask start;
  std::int32_t startLabel = 0;
  SparseMask barrier;
  std::optional<ImageReference> map;
  Parameters parameters;
  FilterChain filters;
  std::optional<FilterChain> fedFilters;  ///< Those whose result the solver sees.
  std::vector<Ruler> rulers;

  bool operator==(const Work&) const = default;
};

struct StoredLayer {
  std::string name;
  Layer::Kind kind = Layer::Kind::Image;
  std::optional<ImageReference> image;
  LayerLook look;
  bool drives = false;

  /// By what it is, not by how it looks.
  bool operator==(const StoredLayer& other) const {
    return kind == other.kind && image == other.image && drives == other.drives;
  }
};

/// How the work was being looked at.
struct Viewpoint {
  std::int32_t currentLabel = 1;
  RunMode mode = RunMode::Live;
  Index crosshair;
  ContinuousIndex centre;
  double zoom = 1;
  Appearance appearance;
  FilterView filterView;
  SceneOptions scene;
  std::optional<CameraPose> camera;
  PaintRule paintRule;
};

/// A project's file as it was last read or written.
struct ProjectFile {
  std::filesystem::path path;  ///< Absolute; empty for none.
  std::filesystem::file_time_type writtenAt;

  bool operator==(const ProjectFile&) const = default;
};

/// All that a project file holds; docs/projects.md defines it. Copies share their voxels.
struct Project {
  static constexpr int kVersion = 1;
  static constexpr const char* kSuffix = ".isofront";

  Work work;
  std::vector<StoredLayer> layers;
  Viewpoint viewpoint;
  ProjectFile autosaveOf;  ///< In an autosave: the file that lacks this work.
};

bool isProjectFile(const std::filesystem::path& path);
/// Throws Error, naming the file and the cause.
Project readProject(const std::filesystem::path& path);
/// Writes safely.
void writeProject(const std::filesystem::path& target, const Project& project);

}  // namespace isofront
