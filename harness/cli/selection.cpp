#include "harness/cli/selection.h"

#include <algorithm>
#include <set>
#include <utility>

namespace lexgrid {
namespace {

std::string option_of(const PresentationKey& key) {
  std::string name = key.name;
  std::ranges::replace(name, '_', '-');
  return name;
}

Selection selection_of(const Arguments& arguments) {
  return with_arguments({Presentation::listing}, arguments).selection;
}

}  // namespace

std::vector<Option> presentation_options(Presentation::Kind kind, const std::vector<Option>& own) {
  std::vector<Option> options{database_option()};
  options.insert(options.end(), own.begin(), own.end());
  for (const PresentationKey& key : presentation_keys()) {
    if ((key.kinds & kind) != 0) options.push_back({option_of(key), key.value_name, key.help, "", key.repeatable});
  }
  return options;
}

Presentation with_arguments(Presentation presentation, const Arguments& arguments) {
  std::vector<Condition> earlier = std::exchange(presentation.selection.conditions, {});
  for (const PresentationKey& key : presentation_keys()) {
    const std::string option = option_of(key);
    if (!arguments.has(option)) continue;
    if ((key.kinds & presentation.kind) == 0) {
      if (presentation.name.empty()) continue;
      throw UsageError("--{} does not apply to '{}'", option, presentation.name);
    }
    try {
      key.set(presentation, key.value_name.empty() ? std::vector<std::string>{"true"} : arguments.texts(option));
    } catch (const Error& error) {
      throw UsageError("--{}: {}", option, error.what());
    }
  }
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

std::vector<StoredRun> selected_runs(const RunReader& reader, const Arguments& arguments) {
  return select_runs(reader, selection_of(arguments));
}

std::vector<StoredRun> named_runs(const RunReader& reader, const Arguments& arguments,
                                  std::span<const std::string> references) {
  const std::vector<StoredRun> all = select_runs(reader, {selection_of(arguments).conditions, true});
  std::vector<StoredRun> runs;
  for (const std::string& reference : references) runs.push_back(find_run(all, reference));
  return runs;
}

StoredRun finished_run(const RunReader& reader, const Arguments& arguments) {
  StoredRun run = named_runs(reader, arguments, {arguments.operands.data(), 1}).front();
  require_finished(run);
  return run;
}

void require_finished(const StoredRun& run) {
  if (run.error) throw Error("run {} failed, so it has no predictions: {}", run.id, *run.error);
}

std::vector<StoredRun> chosen_runs(const RunReader& reader, const Arguments& arguments,
                                   std::span<const std::string> references) {
  if (references.empty() && selection_of(arguments).conditions.empty()) {
    throw UsageError("name the runs, or select them with --experiment, --dataset or --where");
  }
  std::vector<StoredRun> runs =
      references.empty() ? selected_runs(reader, arguments) : named_runs(reader, arguments, references);
  std::set<std::string> seen;
  std::erase_if(runs, [&](const StoredRun& run) { return !seen.insert(run.id).second; });
  return runs;
}

std::vector<Option> naming_options(const std::vector<Option>& own) {
  std::vector<Option> options{database_option(), {"dataset", "NAME", "For a name that runs on several datasets have."}};
  options.insert(options.end(), own.begin(), own.end());
  return options;
}

}  // namespace lexgrid
