#pragma once

#include <deque>

#include "results/selection/leaderboard.h"
#include "results/tables/layout.h"

namespace lexgrid {

/// Adds a mean over the datasets wherever the layout has `dataset` or `language`: as columns, rows or groups of rows.
/// A system has one only if it has scores on every dataset of the table. `means` keeps the new systems. Throws for a
/// pooled mean of datasets that share a sentence. Without a `title`, the means are called by their kind.
void add_data_means(const RunReader& reader, Layout& layout, const TableSpec& spec, std::deque<ScoredSystem>& means,
                    std::string title = {});

/// Gives each mean of quoted rows the organisers' own pooled scores, or none where they published none.
void quote_pooled_scores(const Leaderboard& pooled, std::span<const Metric> metrics, std::deque<ScoredSystem>& means);

/// A sentence on what the mean is.
std::string describe_mean(DataMean mean);

}  // namespace lexgrid
