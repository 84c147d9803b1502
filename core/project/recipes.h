#pragma once

#include "core/document/session.h"
#include "core/recipe/recipe.h"

namespace isofront {

/// The recipe of a session's front. Once that has been accepted or cleared, it stays the recipe until the
/// next one.
class RecipeKeeper {
 public:
  explicit RecipeKeeper(Session& session);

  /// False until there has been a seed or a start on this image.
  [[nodiscard]] bool exists() const { return recipe_.has_value(); }
  /// The values that the user set for it.
  [[nodiscard]] const Parameters& chosenParameters() const { return chosen_; }
  /// What the window shows and a run of the recipe would not give, in whole sentences.
  [[nodiscard]] Warnings omissions() const;

  /// Starts a job. Its notice tells of the omissions.
  void save(const std::filesystem::path& target);
  /// Starts a job that hands over the text of a shell command, and tells of the omissions.
  void makeCommand(std::function<void(const std::string&)> made);
  /// Starts a job that takes a recipe's filters and parameters. On the recipe's own grid it takes the seeds
  /// and the box too.
  void apply(const std::filesystem::path& path);

  Signal<> changed;

 private:
  void follow();
  /// Work for a job: the recipe with its barriers, which take time to unite.
  [[nodiscard]] std::function<Recipe()> wholeRecipe() const;

  Session& session_;
  std::optional<Recipe> recipe_;
  std::shared_ptr<const Scan> scan_;  ///< That the recipe was made on.
  Marks marks_;
  Parameters chosen_;
  Warnings steering_;
  std::vector<Connection> connections_;
};

}  // namespace isofront
