#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "results/store/stored_run.h"

namespace lexgrid {

/// Something that runs are told apart by: a label such as `model`, or a parameter such as `ranker.meaning`.
struct Field {
  std::string label;
  /// Empty for the label itself.
  std::string parameter;

  /// Takes any letter case. Throws with a suggestion.
  static Field parse(std::string_view text);
  std::string name() const { return parameter.empty() ? label : label + '.' + parameter; }

  bool operator==(const Field&) const = default;
};

using Fields = std::vector<Field>;

/// The labels that say how a grid's run was made: model, context, filter, ranker, post_filter, candidates and
/// precision.
const Fields& method_fields();

/// The parameter `seed` of any component.
const Fields& seed_fields();

/// Empty where the run has none. A label leaves out those of its parameters that are among `apart`.
std::string value_of(const StoredRun& run, const Field& field, std::span<const Field> apart = {});

/// Throws, with a suggestion, for a parameter that none of the runs has.
void require_known(const Field& field, std::span<const StoredRun> runs);

/// Those of `fields` on which the runs of grids do not all agree.
Fields varying_fields(std::span<const StoredRun* const> runs, std::span<const Field> fields,
                      std::span<const Field> apart = {});

/// `candidates` and the parameters that are numbers, where the runs have several values of them. A seed is none.
Fields swept_fields(std::span<const StoredRun> runs);

/// By field, all that says how a grid's run was made: each label without its parameters, and each parameter but seeds.
std::map<std::string, std::string> settings_of(const StoredRun& run);

/// Whether the value is left out where all runs have it.
bool goes_without_saying(const Field& field, const std::string& value);

/// Such as "model and ranker".
std::string list_fields(std::span<const Field> fields);

/// Splits at each separator that is not within brackets, as those inside a label are.
std::vector<std::string> split_outside_brackets(std::string_view text, char separator);

}  // namespace lexgrid
