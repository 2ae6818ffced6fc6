#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/io/rows/rows.h"
#include "datasets/dataset.h"
#include "harness/cli/command.h"

namespace lexgrid {

// What `evaluate` and `import` share: how they read the gold and the predictions.

/// `own`, then the options that say how to read each of the two files and how to pair them.
std::vector<Option> with_file_options(std::vector<Option> own);
/// Adds only those that say how to read the gold.
std::vector<Option> with_gold_options(std::vector<Option> own);

/// The gold in the file of that name, else the sample or a dataset of the catalogue. Empty for any other name. The
/// options are laid over `format`.
std::optional<Dataset> read_gold(const std::string& name, DatasetFormat format, const Arguments& arguments,
                                 Reporter& reporter);

/// Predictions from the catalogue bring their dataset and their name, where the command line gives none.
Arguments with_catalogue_defaults(Arguments arguments, const std::string& predictions,
                                  const std::string& dataset_option);

/// Reads the file of that name, or else predictions from the catalogue.
std::vector<Row> read_scored_predictions(const std::string& file, const Arguments& arguments, Reporter& reporter);

}  // namespace lexgrid
