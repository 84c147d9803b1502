#include "core/mapping/change_mapping.h"

#include "core/io/medical/scenes/scene_source.h"
#include "core/io/scenes/later_date.h"

namespace isofront {
namespace {

/// Only what the evidence depends on.
Parameters evidenceParameters(Parameters parameters) {
  using namespace change_setting;
  for (const Parameter* quick : {&kSensitivity, &kThreshold, &kRefine, &kSmoothness})
    parameters.unset(*quick);
  return parameters;
}

ScenePair openPair(const MappingJob& job, const std::filesystem::path& path, Warnings& warnings) {
  const auto [earlier, later] = openDatePair(job.scene, path, {.units = job.scan->choice.units}, warnings);
  // Without georeferencing, a part of a scene goes with the same part of another of its size.
  const SceneSource* source = job.scan->source.scene.get();
  const bool alike = source != nullptr && source->whole && source->whole->grid().size == later->grid().size;
  return {earlier, alike ? croppedScene(later, source->window) : later};
}

Image shownLike(const MappingJob& job, Device& device, const ScenePair& pair, const Progress& progress) {
  const Scan& scan = *job.scan;
  Image image = alignedPower(device, pair, scan.source.scene ? scan.source.scene->step : 1, progress);
  convertUnits(image.voxels<float>(), SarUnits::Power,
               radarUnits(scan.source).value_or(job.scene->info().units));
  return image;
}

}  // namespace

struct ChangeMapping::Kept {
  struct Pairing {
    std::weak_ptr<const Scan> scan;
    std::filesystem::path path;
    std::string mode;
    ScenePair scenes;
    Warnings warnings;
    Findings findings;
  };
  struct Measured {
    LimitsRequest limits;
    Parameters parameters;
    ChangeEvidence evidence;
  };

  std::optional<Pairing> pairing;
  std::optional<Measured> measured;

  /// Returns the share of the job that it took.
  double pairWith(MappingJob& job, const std::filesystem::path& path, const std::string& mode) {
    if (pairing && pairing->scan.lock() == job.scan && pairing->path == path && pairing->mode == mode)
      return 0;
    pairing.reset();
    measured.reset();
    Pairing next{job.scan, path, mode};
    next.scenes = openPair(job, path, next.warnings);
    job.onDevice([&](Device& device) {
      next.findings.alignment =
          alignScenes(device, *next.scenes.before, *next.scenes.after, mode, job.progress.stage(0, 0.1));
      next.scenes.toAfter = next.findings.alignment.toAfter;
      next.findings.later = shownLike(job, device, next.scenes, job.progress.stage(0.1, 0.2));
    });
    next.findings.size = job.scene->grid().size;
    pairing = std::move(next);
    return 0.2;
  }

  ClassMap map(MappingJob& job, const std::filesystem::path& path, const Parameters& parameters,
               Findings& findings) {
    double done = pairWith(job, path, parameters.choice(change_setting::kAlign));
    const Parameters slow = evidenceParameters(parameters);
    ChangeMap result;
    job.onDevice([&](Device& device) {
      if (!measured || measured->limits != job.request || measured->parameters != slow) {
        measured.reset();
        ScenePair limited = pairing->scenes;
        limited.before = limitedScene(limited.before, job.limits);
        measured = {job.request, slow, measureChange(device, limited, slow, job.progress.stage(done, 0.9))};
        done = 0.9;
      }
      result = mapChange(device, measured->evidence, parameters, job.progress.stage(done, 1));
    });

    const Paths& files = pairing->scenes.after->info().files;
    job.files.append_range(files);
    for (const Warnings* told :
         {&pairing->warnings, &pairing->findings.alignment.warnings, &measured->evidence.warnings})
      job.warnings.append_range(*told);
    findings = pairing->findings;
    const auto note = [&](const Parameter& parameter, double value) {
      findings.used.set(parameter,
                        std::clamp(std::round(100 * value) / 100, parameter.minimum, parameter.maximum));
    };
    note(change_setting::kGain, measured->evidence.gainDecibels);
    note(change_setting::kThreshold, result.thresholds.candidate * change::kDecibelsPerRatio);
    return result.map;
  }
};

void ChangeMapping::run(Mapping& mapping, const std::filesystem::path& later, const Parameters& parameters,
                        std::function<void(const Findings&)> found) {
  if (!kept_) kept_ = std::make_shared<Kept>();
  const auto findings = std::make_shared<Findings>();
  mapping.run(
      "change",
      [kept = kept_, later, parameters, findings](MappingJob& job) {
        return kept->map(job, later, parameters, *findings);
      },
      [findings, found = std::move(found)] { found(*findings); });
}

}  // namespace isofront
