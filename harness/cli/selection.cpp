#include "harness/cli/selection.h"

#include <algorithm>
#include <set>
#include <utility>

#include "harness/cli/database_file.h"
#include "harness/present/grid_paper.h"

namespace lexgrid {
namespace {

std::string option_of(const PresentationKey& key) {
  std::string name = key.name;
  std::ranges::replace(name, '_', '-');
  return name;
}

/// Sets what the command line gives. Kinds may each have their own key of one name.
void set_options(Presentation& presentation, const Arguments& arguments) {
  const auto applies = [&](const PresentationKey& key) { return (key.kinds & presentation.kind) != 0; };
  for (const PresentationKey& key : presentation_keys()) {
    const std::string option = option_of(key);
    if (!arguments.has(option)) continue;
    if (!applies(key)) {
      const auto is_meant = [&](const PresentationKey& other) { return other.name == key.name && applies(other); };
      if (presentation.name.empty() || std::ranges::any_of(presentation_keys(), is_meant)) continue;
      throw UsageError("--{} does not apply to '{}'", option, presentation.name);
    }
    try {
      key.set(presentation, key.value_name.empty() ? std::vector<std::string>{"true"} : arguments.texts(option));
    } catch (const Error& error) {
      throw UsageError("--{}: {}", option, error.what());
    }
  }
}

}  // namespace

std::vector<Option> key_options(Presentation::Kind kind) {
  std::vector<Option> options;
  for (const PresentationKey& key : presentation_keys()) {
    if ((key.kinds & kind) != 0) options.push_back({option_of(key), key.value_name, key.help, "", key.repeatable});
  }
  return options;
}

std::vector<Option> presentation_options(Presentation::Kind kind, const std::vector<Option>& own) {
  std::vector<Option> options{database_option(), stand_in_runs_option()};
  options.insert(options.end(), own.begin(), own.end());
  std::ranges::move(key_options(kind), std::back_inserter(options));
  return options;
}

std::vector<Option> naming_options(const std::vector<Option>& own) {
  std::vector<Option> options{database_option(),
                              stand_in_runs_option(),
                              {"dataset", "NAME", "Choose among runs that have the same name on several datasets."}};
  options.insert(options.end(), own.begin(), own.end());
  return options;
}

Presentation with_arguments(Presentation presentation, const Arguments& arguments) {
  std::vector<Condition> earlier = std::exchange(presentation.selection.conditions, {});
  auto& names = presentation.spec.style.names.names;
  auto earlier_names = std::exchange(names, {});
  set_options(presentation, arguments);
  for (const auto& [text, name] : names) presentation.typed_labels.insert(text);
  names.merge(earlier_names);
  std::vector<Condition>& conditions = presentation.selection.conditions;
  // A value replaces the file's own for that field. An exclusion only narrows, and gives way to its very value alone.
  for (const Condition& given : conditions) {
    for (Condition& one : earlier) {
      if (given.negated || given.field != one.field) continue;
      std::erase_if(one.values,
                    [&](auto& value) { return !one.negated || std::ranges::count(given.values, value) > 0; });
    }
  }
  std::erase_if(earlier, [](const Condition& one) { return one.values.empty(); });
  conditions.insert(conditions.begin(), earlier.begin(), earlier.end());
  try {
    completed(presentation);
  } catch (const Error& error) {
    throw UsageError("{}", error.what());
  }
  return presentation;
}

StoredRuns::StoredRuns(const Arguments& arguments, Reporter& reporter)
    : arguments_(arguments), database_(open_database(arguments)), reader_(database_) {
  if (!arguments.file.empty()) paper_ = load_paper(arguments.file, arguments.has("stand-ins"), reader_, reporter);
}

Selection StoredRuns::selection() const {
  return with_arguments(paper_.plain(Presentation::listing), arguments_).selection;
}

std::vector<StoredRun> StoredRuns::selected() const {
  return select_runs(reader_, selection());
}

std::vector<StoredRun> StoredRuns::named(std::span<const std::string> references) const {
  Selection wider = selection();
  wider.superseded_too = true;
  wider.cuts = arguments_.has("cut");
  wider.named.insert(references.begin(), references.end());
  const std::vector<StoredRun> all = select_runs(reader_, wider);
  std::vector<StoredRun> runs;
  for (const std::string& reference : references) runs.push_back(find_run(all, reference));
  return runs;
}

StoredRun StoredRuns::finished() const {
  StoredRun run = named({arguments_.operands.data(), 1}).front();
  require_finished(run);
  return run;
}

std::vector<StoredRun> StoredRuns::chosen(std::span<const std::string> references) const {
  if (references.empty() && selection().conditions.empty())
    throw UsageError("name the runs, or select them with an experiment file, --experiment, --dataset or --where");
  std::vector<StoredRun> runs = references.empty() ? selected() : named(references);
  std::set<std::string> seen;
  std::erase_if(runs, [&](const StoredRun& run) { return !seen.insert(run.id).second; });
  return runs;
}

Dataset dataset_for_matching(const RunReader& reader, const StoredRun& run, Reporter& reporter) {
  Dataset dataset = reader.dataset(run);
  dataset.lemmatizer(reporter);
  return dataset;
}

void require_finished(const StoredRun& run) {
  if (run.error) throw Error("run {} failed, so it has no predictions: {}", run.id, *run.error);
  require_instances(run);
}

}  // namespace lexgrid
