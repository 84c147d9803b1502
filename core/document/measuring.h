#pragma once

#include <atomic>
#include <map>

#include "core/document/document.h"
#include "core/document/worker.h"
#include "core/measure/measure_table.h"

namespace isofront {

class Session;

/// A straight line in one slice.
struct Ruler {
  std::array<Point, 2> ends;
  int sliceAxis = 2;

  [[nodiscard]] double length() const;
  bool operator==(const Ruler&) const = default;
};

/// The rulers, and the table of the labels' measures. While the table is shown, it follows the labels on a
/// thread of its own, and only those that changed are meshed again.
class Measuring {
 public:
  struct Reference {
    std::string name;
    LabelSet labels;
    Paths files;
  };

  explicit Measuring(Session& session);
  ~Measuring();
  Measuring(const Measuring&) = delete;
  Measuring& operator=(const Measuring&) = delete;

  [[nodiscard]] const std::vector<Ruler>& rulers() const { return rulers_; }
  /// A step of the history.
  void setRulers(std::vector<Ruler> rulers);

  [[nodiscard]] bool shown() const { return shown_; }
  void setShown(bool shown);
  /// Null where the labels are compared with nothing.
  [[nodiscard]] const std::shared_ptr<const Reference>& reference() const { return reference_; }
  void setReference(std::shared_ptr<const Reference> reference);
  /// Starts a job that reads the reference from a file of labels, on any grid.
  void openReference(const std::filesystem::path& path);

  /// A row for each label and each image. It lags behind the labels while busy().
  [[nodiscard]] const MeasureTable& table() const { return result_.table; }
  /// What limits the table's worth, or why it is empty.
  [[nodiscard]] const Warnings& warnings() const { return result_.warnings; }
  [[nodiscard]] bool busy() const { return shown_ && answered_ != asked_; }
  /// Starts a job that measures the labels as they are now, and writes the table as CSV.
  void exportTable(const std::filesystem::path& target);

  Signal<> rulersChanged;
  Signal<> changed;  ///< Anything else.

 private:
  struct Subject {
    LabelSet labels;
    std::vector<std::shared_ptr<const Scan>> scans;
    std::shared_ptr<const Reference> reference;
  };
  struct Result {
    MeasureTable table;
    Warnings warnings;
  };
  class Boundaries;
  [[nodiscard]] Subject subject() const;
  [[nodiscard]] Result measure(const Subject& subject, const Progress& progress) const;
  void refresh();

  Session& session_;
  std::vector<Ruler> rulers_;
  std::vector<Ruler> rulersBeforeStep_;
  bool shown_ = false;
  std::shared_ptr<const Reference> reference_;
  Result result_;
  std::shared_ptr<Boundaries> boundaries_;
  std::vector<std::shared_ptr<const Scan>> scans_;  ///< The image, then its layers.
  std::atomic<std::int64_t> asked_ = 0;
  std::int64_t answered_ = 0;
  std::vector<Connection> following_;
  Worker worker_;
};

}  // namespace isofront
