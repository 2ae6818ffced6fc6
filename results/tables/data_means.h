#pragma once

#include <deque>

#include "results/tables/layout.h"

namespace lexgrid {

/// Adds a mean over the datasets wherever the layout has `dataset` or `language`: as columns, rows or groups of rows.
/// A system has one only if it has scores on every dataset of the table. `means` keeps the new systems. Throws for a
/// pooled mean of datasets that share a sentence.
void add_data_means(const RunReader& reader, Layout& layout, const TableSpec& spec, std::deque<ScoredSystem>& means);

/// A sentence on what the mean is.
std::string describe_mean(DataMean mean);

}  // namespace lexgrid
