#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "results/plots/plot.h"
#include "results/selection/selection.h"

namespace lexgrid {

/// How `select` keeps its choice apart from the test data: by a development set, or by folds.
struct ChoiceMethod {
  std::string development;
  std::size_t folds = 0;
  std::uint64_t seed = 1;
  /// Empty for the data's own.
  std::string by;
};

/// A table, a plot or a report, as the command line or a file describes it.
struct Presentation {
  enum Kind : unsigned {
    listing = 1,
    table = 2,
    comparison = 4,
    breakdown = 8,
    plot = 16,
    report = 32,
    choice = 64,
    reproduction = 128
  };

  Kind kind = table;
  /// Empty for one from the command line.
  std::string name;
  Selection selection;
  TableSpec spec;
  /// Those that a comparison or a breakdown names.
  std::vector<std::string> runs;
  std::vector<std::string> facets;
  /// Empty for the catalogue's own.
  std::string frequencies;
  std::string dictionary;
  const PlotKind* plot_kind = nullptr;
  std::optional<Field> parameter;
  bool extended_leaderboard = false;
  ChoiceMethod method;
  Placing placing;
  FigureStyle figure;
  /// The display names from the command line, by what they replace. It is an error where one matches nothing.
  std::set<std::string> typed_labels;

  /// The definitions of one file share these.
  std::shared_ptr<ShortNames::Numbers> name_numbers = std::make_shared<ShortNames::Numbers>();

  /// Whether its LaTeX is a whole float.
  bool is_float() const { return !placing.caption.empty() || placing.two_column; }
};

/// One setting. On the command line it has hyphens for its underscores.
struct PresentationKey {
  std::string name;
  /// Empty for a flag.
  std::string value_name;
  /// The kinds that take it.
  unsigned kinds = 0;
  std::string help;
  std::function<void(Presentation&, std::span<const std::string> values)> set;
  bool repeatable = false;
};

const std::vector<PresentationKey>& presentation_keys();

inline std::vector<std::string> facet_names() {
  return {"frequency", "pos", "pieces", "agreement"};
}

/// Fills in what depends on the kind, and throws where settings contradict each other.
Presentation completed(Presentation presentation);

}  // namespace lexgrid
