#pragma once

#include <string>
#include <vector>

#include "datasets/submission.h"
#include "results/store/run_writer.h"

namespace lexgrid {

/// Someone's predictions, as a run. It points to the dataset.
struct ImportedRun {
  /// `labels` has the experiment and the dataset. `file` is the path of the predictions, for the record.
  ImportedRun(const Dataset& dataset, const std::vector<Prediction>& predictions, const std::string& name,
              const Labels& labels, const std::filesystem::path& file);

  CellRecord cell;
  FinishedRun run;
};

}  // namespace lexgrid
