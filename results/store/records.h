#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/proposal.h"
#include "core/runtime.h"
#include "core/trace.h"
#include "metrics/oracle.h"
#include "results/store/encoding.h"
#include "results/store/settings.h"

namespace lexgrid {

/// One call of `lexgrid run`.
struct Invocation {
  std::string command;
  std::string host;
  /// Of lexgrid, with the commit that it was built from.
  std::string version;
  /// Of the repository that holds the experiment file. Empty outside one.
  std::string git_state;
  /// In UTC, such as "2024-05-01T12:00:00Z". Empty for now.
  std::string started_at;
  /// Tells it from every other call, in whichever database or sweep it is recorded.
  std::string token;
  /// The absolute path of its experiment file, if it has one.
  std::string file;
};

/// What a cell is called in the views. None of it is part of a run's identity.
struct Labels {
  std::string experiment;
  std::string dataset;
  std::string model;
  std::string context;
  std::string filter;
  std::string ranker;
  std::size_t candidates = 0;
  /// 0 for the whole dataset.
  std::size_t row_limit = 0;
  std::string post_filter = "none";
  /// Such as "B for A; D for C". Empty where all is what the experiment names.
  std::string stand_ins;
  /// Of its networks. It is the full one where none runs.
  std::string precision = full_precision;

  bool operator==(const Labels&) const = default;
};

/// An experiment's request for a run.
struct CellRecord {
  std::string key;
  Labels labels;
  std::size_t place = 0;
  /// JSON: every resolved parameter and input digest.
  std::string configuration;
  /// The digest of each of the cell's inputs, by the input's name. Once a finished cell of the same experiment has
  /// given one of these names another digest, this cell is superseded.
  std::map<std::string, std::string> input_digests;
  /// The name and the tags to give the run. Empty ones leave it those that it has.
  std::string name;
  std::vector<std::string> tags;
  /// The most instances that any of its files of words lacks.
  std::size_t missing_rows = 0;
  /// See GridPoint::contents. Empty for an imported run.
  std::string contents;
  /// Empty for an imported run.
  CellSettings settings;
};

/// Marks a run whose settings were chosen on the data that it is scored on.
inline constexpr const char* chosen_on_test_tag = "chosen-on-test";

/// The device of a pass whose lists a file gave.
inline constexpr const char* file_device = "file";

inline bool are_all_files(std::span<const Generation* const> generations) {
  return std::ranges::all_of(generations, [](const Generation* one) { return one->device == file_device; });
}

/// The name under which a run's own judgements stand beside its oracles'.
inline constexpr const char* no_oracle = "";

/// What the filters before the ranker did. The runs that differ only after them share it.
struct Filtering {
  std::string key;
  /// By instance.
  std::vector<std::vector<FilterTrace>> traces;
};

/// What one feature said of the words that a run's last ranker scored.
struct FeatureValues {
  /// Features with the same key have the same columns, and the same values for an instance and a word. It covers the
  /// dataset, so runs that share a key can share the stored values.
  std::string key;
  /// What this run calls each of its columns.
  std::vector<std::string> columns;
  /// By instance: a row for each of RunResult::scored_words, with a value for each column. NaN is a missing value.
  std::vector<std::vector<double>> values;
};

struct RunResult {
  /// For each instance, the ranked words without the target.
  std::vector<std::vector<std::string>> predictions;
  /// Without the filters before the ranker. They are encoded at once, since a Trace takes ten times the memory.
  std::vector<EncodedTrace> traces;
  std::shared_ptr<const Filtering> filtering;
  /// By oracle, then by instance. Empty for a dataset without gold.
  std::map<std::string, std::vector<Judgement>> judgements;
  /// The instances for which no generator gave a word, or which lack the span that the method needs.
  std::size_t unanswered_rows = 0;
  /// By instance, the words for which the last ranker computed features. Both are empty for a ranker that has none.
  std::vector<std::vector<std::string>> scored_words;
  std::vector<FeatureValues> features;

  /// Adds those of the next instance.
  void add_judgements(Judgement own, Judgement of_selection, BestOrders best) {
    judgements[no_oracle].push_back(std::move(own));
    judgements[std::string(selection_oracle.name)].push_back(std::move(of_selection));
    judgements[std::string(ranking_oracle.name)].push_back(std::move(best.ranking));
    judgements[std::string(gold_oracle.name)].push_back(std::move(best.gold));
  }
};

/// How users name a run: the start of its key.
inline std::string run_id_of(const std::string& key) {
  return key.substr(0, 12);
}

}  // namespace lexgrid
