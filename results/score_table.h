#pragma once

#include <span>
#include <string>
#include <vector>

#include "metrics/metric.h"
#include "results/run_reader.h"

namespace lexgrid {

/// A table holds real scores or oracle bounds, never both.
enum class TableContents { scores, bounds };

/// One block for each experiment and dataset, so that runs on different data never stand in one table.
/// A label that all runs of a block share goes in its heading.
std::string format_score_table(const RunReader& reader, const std::vector<StoredRun>& runs,
                               std::span<const Metric> metrics, TableContents contents);

/// The dataset's name, marked where the run covers only part of it.
std::string describe_dataset(const Labels& labels);
/// A sentence, or nothing for a run without any.
std::string describe_stand_ins(const Labels& labels);
/// The lines that head a report on one run.
std::string describe_run(const StoredRun& run);

}  // namespace lexgrid
