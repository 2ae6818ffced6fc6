#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "datasets/gold.h"
#include "results/store/records.h"

namespace lexgrid {

enum class Origin {
  grid,
  /// From someone's file of predictions. Of the labels it has the experiment and the dataset alone.
  imported,
  /// A leaderboard's row, which is in no database and has nothing but its name and scores.
  quoted,
};

/// A run under the names that one experiment gave it.
struct StoredRun {
  std::string id;
  std::string key;
  /// Its row in the table `results`, and that of these labels in `cells`.
  std::int64_t result = 0;
  std::int64_t cell = 0;
  Origin origin = Origin::grid;
  /// Empty unless the user has given it one.
  std::string name;
  std::vector<std::string> tags;
  Labels labels;
  /// Empty unless it comes from a grid.
  CellSettings settings;
  /// Set for a failed run, which has nothing but its labels and configuration.
  std::optional<std::string> error;
  /// Not superseded: see Request and CellRecord::input_digests.
  bool latest = true;
  /// Whether it is not the latest because its file no longer has its cell. See FileView.
  bool is_outside_grid = false;
  /// What has changed since it was made, in the inputs that its file now gives its cell. See FileView.
  std::string changed_input;
  /// Its place in the order of all runs.
  std::size_t place = 0;
  /// See GridPoint::contents.
  std::string contents;
  std::string language;
  std::size_t instances = 0;
  /// The number of instances that a file of predictions or of candidates lacked.
  std::size_t missing_rows = 0;
  /// See RunResult::unanswered_rows.
  std::size_t unanswered_rows = 0;
  std::string dataset_digest;
  /// For a run that is cut to part of its data, the places of those rows, and otherwise null. The count and
  /// the digest above are then the part's.
  std::shared_ptr<const std::vector<std::size_t>> cut_to;
  /// Set by `name_data`: the same for runs on the same data, and for no others.
  std::string data_name;
  std::string configuration;
  /// The `scoring_version` under which it was judged.
  std::size_t scoring = 0;
  ScoringRule rule = ScoringRule::tsar;
  /// The scores of a quoted run, by metric.
  std::map<std::string, double> quoted_scores;

  /// One for each generator, such as "FacebookAI/roberta-base, copy".
  std::vector<std::string> generator_labels() const;
  /// For a run with a trained ranker, returns the digest of its TrainingRows. That is empty where the run has no record
  /// of them.
  std::optional<std::string> training_rows() const;
  /// Whether it comes from a bundle that withholds its gold, and with that all that it has for single instances.
  bool has_scores_only() const;
  /// A sentence for each resource that its language lacks, and that it has done without.
  std::vector<std::string> lacks() const;
  /// The digests of its models, lists and pool, by names such as "model ./bert".
  std::map<std::string, std::string> model_digests() const;
  /// Where its generators' models and lists were on the machine that ran it.
  std::vector<std::filesystem::path> model_paths() const;
};

/// Gives each run its `data_name`. A failed run joins the last finished one that has its dataset's name.
void name_data(std::vector<StoredRun>& runs);

/// Throws for a run that has only its scores.
void require_instances(const StoredRun& run);

/// The dataset's name, marked where the run covers only part of it.
std::string describe_dataset(const Labels& labels);
/// A sentence, or nothing for a run without any.
std::string describe_stand_ins(const Labels& labels);

}  // namespace lexgrid
