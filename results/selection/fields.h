#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "results/selection/component_names.h"
#include "results/store/stored_run.h"

namespace lexgrid {

/// Something that runs are told apart by: a label such as `model`, or a parameter such as `ranker.meaning`.
struct Field {
  std::string label;
  /// Empty for the label itself. It is dotted for a parameter inside another, such as "classifier.seed".
  std::string parameter;

  /// Takes any letter case. Throws with a suggestion.
  static Field parse(std::string_view text);
  std::string name() const { return parameter.empty() ? label : label + '.' + parameter; }

  /// Whether it tells what a run was scored on.
  bool is_data() const { return label == "dataset" || label == "language"; }

  bool operator==(const Field&) const = default;
};

using Fields = std::vector<Field>;

/// The labels that say how a grid's run was made: model, context, filter, ranker, post_filter, candidates and
/// precision.
const Fields& method_fields();

/// As a value of `apart`, it stands for every parameter called `seed`, on any axis and at any depth.
const Fields& seed_fields();

/// The components that the label is printed from. There are none for a pool, which goes by its name, and for the
/// context of a source that has no context.
std::span<const ChainLink> printed_chain(const StoredRun& run, const std::string& label);

/// Accepts the settings that `apart` takes out of the field's value. The arguments must outlive it.
SettingFilter hidden_by(std::span<const Field> apart, const Field& field);

/// The run's value of the field, or nothing where it has none. A label leaves out those of its parameters that are
/// among `apart`. Components' names play no part, so this is what tells whether two runs have the same settings.
std::string label_of(const StoredRun& run, const Field& field, std::span<const Field> apart = {});

/// The same as tables show it: a component that has a name goes by that, or by what `rename` makes of it.
std::string value_of(const StoredRun& run, const Field& field, std::span<const Field> apart = {},
                     const Renaming& rename = {});

/// The names of the run's components on this field. A pool's members do not count.
std::vector<std::string> component_names(const StoredRun& run, const Field& field);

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

/// Whether the component is a filter or a ranker that leaves a list as it is.
bool is_idle(std::string_view axis, std::string_view component);

/// Such as "model, context and ranker".
std::string list_in_words(std::span<const std::string> items);
std::string list_fields(std::span<const Field> fields);

}  // namespace lexgrid
