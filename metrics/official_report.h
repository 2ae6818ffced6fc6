#pragma once

#include <span>
#include <string>

#include "metrics/metric.h"

namespace lexgrid {

/// The names in the report's head.
struct ReportFiles {
  std::string gold;
  std::string predictions;
  std::string output;
};

/// What the TSAR-2022 organisers' script writes to its output file, byte for byte.
std::string official_report(const ReportFiles& files, std::span<const Judgement> judgements);

/// A line for each metric of a dataset of lexical substitution: its percentage as the scorers print it, and how many
/// instances it counts where that is not all of them.
std::string percentage_report(std::span<const Metric> metrics, std::span<const Judgement> judgements);

/// Floored, and spelt as in that report: 0.509, 1.0.
std::string official_number(double score);

}  // namespace lexgrid
