#pragma once

#include <span>
#include <string>

#include "results/statistics/significance.h"
#include "results/tables/sheet.h"

namespace lexgrid {

/// How numbers and names are written.
struct Style {
  enum class Rounding { floor, nearest, none };

  Rounding rounding = Rounding::floor;
  /// Unless the user has chosen it, the rounding follows the data's own scorer: see `for_runs`.
  bool is_rounding_chosen = false;
  /// Of the share, so that four are two of a percentage.
  int digits = 4;
  bool percent = false;
  DisplayNames names;
  /// Of lexgrid, for the signature.
  std::string version;
  /// Whether the table is to be typeset, and so has what a paper prints and no more.
  bool for_print = false;

  /// Empty for NaN. A quoted score has been floored already, and never gains digits.
  std::string score(double value, bool quoted = false) const;
  /// For what is no score, such as a standard deviation: to the nearest.
  std::string amount(double value) const;
  /// Likewise, with its sign.
  std::string difference(double value) const;
  /// Its display name, else a short one such as Pot@3.
  std::string heading(const Metric& metric) const;
  /// A column for numbers on the scale of the scores.
  SheetColumn column(std::string name, std::string group = "") const;
  /// A column for each metric. In print, many that have no `group` stand under their families, as "@3" under "MAP".
  std::vector<SheetColumn> columns(std::span<const Metric> metrics, const std::string& group = "") const;
  /// Says how values are rounded, and what the short headings among these columns stand for.
  std::string legend(std::span<const SheetColumn> shown) const;

  /// The score at that place, with its spread.
  Entry entry(const ScoredSystem& system, std::size_t metric) const;

  /// Two numbers are comparable where their signatures are the same. `method` is empty where nothing was resampled.
  std::string signature(std::span<const ScoredSystem> systems, const std::string& method = "",
                        const Resampling& resampling = {}) const;
};

/// Such as "tsar2022-en-test: 373 instances, data 2cd03864".
std::string describe_data(const StoredRun& run);

/// Such as "tsar2022-en-test (373 instances)".
std::string cite_data(const StoredRun& run, const DisplayNames& names);

/// Such as " of bert-base with the context Copy", for the model and the context that all share and that are not
/// `shown`.
std::string cite_shared(std::span<const ScoredSystem> systems, std::span<const Field> shown,
                        std::span<const Field> apart, const DisplayNames& names);

/// A sentence on the paired tests.
std::string cite_tests(const Testing& testing);

/// Such as "filter: cental, candidates: 20": each method field on which the runs of grids agree, other than `shown`.
std::string describe_shared(std::span<const ScoredSystem> systems, std::span<const Field> shown,
                            std::span<const Field> apart, DisplayNames names);

/// Rounded up, so that no difference looks surer than it is.
std::string format_p_value(double p_value);

}  // namespace lexgrid
