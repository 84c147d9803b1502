#include "core/document/document.h"

#include <algorithm>

#include "core/io/files/file_names.h"

namespace isofront {

std::string Scan::name() const {
  return imageName(path);
}

IntensityRange Scan::firstWindow() const {
  if (!source.window || (*source.window)[0] >= (*source.window)[1]) return intensities.stretch();
  return {(*source.window)[0], (*source.window)[1]};
}

void Document::open(std::shared_ptr<const Scan> scan) {
  scan_ = std::move(scan);
  history.clear();
  saved_ = beforeStep_ = {};
  setLabels(LabelSet(geometry()));
  scanChanged();
}

void Document::replaceScan(std::shared_ptr<const Scan> scan) {
  if (!scan->image.geometry().sameGrid(geometry())) {
    throw Error("That part of the file lies on another grid, so the labels and seeds would not fit it.");
  }
  scan_ = std::move(scan);
  scanChanged();
}

bool Document::hasLabelledVoxels() const {
  return std::ranges::any_of(labels_.labels(),
                             [](const Label& label) { return label.voxels.insideCount() > 0; });
}

void Document::setCurrentLabel(std::int32_t value) {
  if (value == current_ || !labels_.find(value)) return;
  current_ = value;
  currentLabelChanged();
}

void Document::cycleCurrentLabel(int places) {
  const auto& all = labels_.labels();
  const std::ptrdiff_t place = (&currentLabel() - all.data() + places) % std::ssize(all);
  setCurrentLabel(all[place < 0 ? place + std::ssize(all) : place].style.value);
}

void Document::editLabels(const std::string& name, LabelSet labels) {
  labels = withOneLabel(std::move(labels));
  if (labels == labels_) return;
  if (!history.holds(this)) beforeStep_ = labels_;
  history.record(name, {this, changeTo(labels, beforeStep_), changeTo(beforeStep_, labels)});
  setLabels(std::move(labels));
}

void Document::setPaintRule(const PaintRule& rule) {
  paintRule_ = rule;
  if (!labels_.find(rule.over)) paintRule_.over = 0;
  paintRuleChanged();
}

void Document::addLabel() {
  LabelSet labels = labels_;
  const std::int32_t value = labels.unusedValue();
  labels.setStyle(LabelStyle::standard(value));
  editLabels("Add Label", labels);
  setCurrentLabel(value);
}

void Document::removeLabel(std::int32_t value) {
  LabelSet labels = labels_;
  labels.remove(value);
  editLabels("Remove Label", labels);
}

void Document::restyleLabel(const LabelStyle& style) {
  LabelSet labels = labels_;
  labels.setStyle(style);
  editLabels("Change Label", labels);
}

bool Document::hasUnsavedLabels() const {
  const auto kept = [](const Label& now, const Label& saved) {
    return now.style.value == saved.style.value && now.style.name == saved.style.name &&
           now.style.colour == saved.style.colour && now.voxels == saved.voxels;
  };
  return hasLabelledVoxels() && !std::ranges::equal(labels_.labels(), saved_.labels(), kept);
}

/// It keeps only the labels that differ, and those share the blocks of voxels that do not.
std::function<void()> Document::changeTo(const LabelSet& from, const LabelSet& to) {
  std::vector<std::int32_t> removed;
  std::vector<Label> changed;
  for (const Label& label : from.labels()) {
    if (!to.find(label.style.value)) removed.push_back(label.style.value);
  }
  for (const Label& label : to.labels()) {
    const Label* before = from.find(label.style.value);
    if (!before || *before != label) changed.push_back(label);
  }
  return [this, removed, changed] {
    LabelSet labels = labels_;
    for (const std::int32_t value : removed) labels.remove(value);
    for (const Label& label : changed) labels.put(label);
    setLabels(std::move(labels));
  };
}

void Document::setLabels(LabelSet labels) {
  labels_ = withOneLabel(std::move(labels));
  if (!labels_.find(current_)) current_ = labels_.labels().front().style.value;
  if (paintRule_.over != 0 && !labels_.find(paintRule_.over)) setPaintRule(paintRule_);
  labelsChanged();
  currentLabelChanged();
}

LabelSet Document::withOneLabel(LabelSet labels) {
  if (labels.labels().empty()) labels.setStyle(LabelStyle::standard(1));
  return labels;
}

}  // namespace isofront
