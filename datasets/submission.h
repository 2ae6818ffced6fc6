#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/instance.h"
#include "core/io/rows/rows.h"
#include "core/reporter.h"
#include "datasets/dataset.h"

namespace lexgrid {

/// The words predicted for one instance of a dataset.
struct Prediction {
  std::size_t instance = 0;
  std::vector<std::string> words;
  bool is_missing = false;
  /// See Row::are_guesses.
  bool are_guesses = false;
};

struct PairingOptions {
  /// For messages.
  std::string gold_file;
  std::string predictions_file;
  bool missing_as_zero = false;
  bool ignore_unknown = false;
  /// How the user sets `missing_as_zero`.
  std::string missing_setting = "--missing-as-zero";
  /// Unless it is 0, only so many instances are wanted. All are paired, so that none takes the row of its twin.
  std::size_t row_limit = 0;
};

/// The rows of a file of predictions or candidates, with a word in each cell.
std::vector<Row> read_predictions(const std::filesystem::path& path, const RowFormat& format, Reporter& reporter);

/// One prediction for each instance, in the order of the rows, which is the order in which the organisers add up.
/// Of a repeated row, the later counts. A row whose sentence differs from one gold row's only in case, spacing or
/// quotes is its partner. Throws, naming the rows, where one side lacks a row of the other and the
/// options do not allow it. Rows with ids pair by those. As for their scorers, either side may then lack rows, but one
/// at least must pair.
std::vector<Prediction> pair_with_gold(const Dataset& gold, const std::vector<Row>& rows, const PairingOptions& options,
                                       Reporter& reporter);

/// Someone's words for an instance, as its rule judges them. SWORDS takes their lemmas, and LS07 takes all as they are.
/// The others drop the target and repeats.
std::vector<std::string> words_to_judge(const Dataset& dataset, const Prediction& prediction);

/// Throws where all are missing, since the file is then one for other data.
std::size_t count_missing(const std::vector<Prediction>& predictions, const PairingOptions& options);

/// A line of the official submission format. It holds the first ten words other than the target.
std::string submission_line(const Instance& instance, const std::vector<std::string>& words);

}  // namespace lexgrid
