#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/document/history.h"
#include "core/document/intensities.h"
#include "core/document/signal.h"
#include "core/image/label_set.h"
#include "core/io/medical/read.h"

namespace isofront {

/// An image as it was opened. It never changes, so jobs may share it.
struct Scan {
  std::filesystem::path path;
  ReadOptions choice;  ///< The series, volume and channel that were asked for.
  Image image;
  ImageSource source;
  Intensities intensities;
  std::uint32_t checksum = 0;  ///< Of the voxels as they were read.

  /// The name of the file or folder without its suffixes.
  [[nodiscard]] std::string name() const;
  /// The display window that the file suggests, else the automatic stretch.
  [[nodiscard]] IntensityRange firstWindow() const;
};

/// The open image and its labels. There is always a label, and one of them is current.
class Document {
 public:
  [[nodiscard]] bool isOpen() const { return !scan_->image.empty(); }
  /// Never null. Its image is empty until one is opened.
  [[nodiscard]] const std::shared_ptr<const Scan>& scan() const { return scan_; }
  [[nodiscard]] const Image& image() const { return scan_->image; }
  [[nodiscard]] const Geometry& geometry() const { return scan_->image.geometry(); }
  /// Begins anew, with one empty label.
  void open(std::shared_ptr<const Scan> scan);
  /// Takes other voxels on the same grid, such as another volume of the file. The labels stay.
  void replaceScan(std::shared_ptr<const Scan> scan);

  [[nodiscard]] const LabelSet& labels() const { return labels_; }
  [[nodiscard]] bool hasLabelledVoxels() const;
  [[nodiscard]] const Label& currentLabel() const { return labels_.at(current_); }
  void setCurrentLabel(std::int32_t value);
  /// Moves this many places on in the list, round its end.
  void cycleCurrentLabel(int places);

  /// Every change of the labels comes through here, as one step of the history. `name` completes "Undo …".
  void editLabels(const std::string& name, LabelSet labels);
  void addLabel();
  void removeLabel(std::int32_t value);
  void restyleLabel(const LabelStyle& style);

  /// What painting and accepting do where other labels lie.
  [[nodiscard]] const PaintRule& paintRule() const { return paintRule_; }
  void setPaintRule(const PaintRule& rule);

  History history;
  void undo() { history.undo(); }
  void redo() { history.redo(); }

  /// Notes that a file holds these labels.
  void markSaved(const LabelSet& labels) { saved_ = labels; }
  /// Whether there are labelled voxels, and no file holds the labels as they are. Hiding and locking do not
  /// count.
  [[nodiscard]] bool hasUnsavedLabels() const;

  Signal<> scanChanged;
  Signal<> labelsChanged;
  Signal<> currentLabelChanged;
  Signal<> paintRuleChanged;

 private:
  [[nodiscard]] std::function<void()> changeTo(const LabelSet& from, const LabelSet& to);
  void setLabels(LabelSet labels);

  std::shared_ptr<const Scan> scan_ = std::make_shared<Scan>();
  LabelSet labels_ = withOneLabel({});
  LabelSet saved_;
  std::int32_t current_ = 1;
  LabelSet beforeStep_;
  PaintRule paintRule_;

  static LabelSet withOneLabel(LabelSet labels);
};

}  // namespace isofront
