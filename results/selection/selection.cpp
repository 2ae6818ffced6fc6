#include "results/selection/selection.h"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"
#include "results/selection/cut_runs.h"
#include "results/selection/system.h"

namespace lexgrid {
namespace {

std::vector<const StoredRun*> runs_where(std::span<const StoredRun* const> runs, const auto& wanted) {
  std::vector<const StoredRun*> found;
  std::ranges::copy_if(runs, std::back_inserter(found), [&](const StoredRun* run) { return wanted(*run); });
  return found;
}

/// With or without the parameters that tell it from its namesakes.
bool has_component_named(const StoredRun& run, const std::string& name) {
  return std::ranges::any_of(method_fields(), [&](const Field& field) {
    const std::vector<std::string> names = component_names(run, field);
    return !names.empty() && (std::ranges::count(names, name) > 0 || value_of(run, field) == name ||
                              value_of(run, field, seed_fields()) == name);
  });
}

std::vector<const StoredRun*> match_conditions(std::span<const StoredRun* const> runs, const std::string& reference) {
  std::vector<Condition> conditions;
  for (const std::string& part : split_argument(reference, ',')) conditions.push_back(Condition::parse(part));
  return runs_where(runs, [&](const StoredRun& run) {
    return std::ranges::all_of(conditions, [&](const Condition& condition) { return condition.holds_for(run); });
  });
}

std::vector<const StoredRun*> find_any(std::span<const StoredRun> runs, const std::string& reference) {
  auto found = match_runs(pointers_to(runs), reference);
  if (found.empty()) throw Error("there is no run '{}'; 'lexgrid runs' lists their ids and names", reference);
  return found;
}

void apply_view(const FileView& file, std::vector<StoredRun>& runs) {
  const auto is_own = [&](const StoredRun& run) {
    return run.origin == Origin::grid && run.labels.experiment == file.experiment;
  };
  std::multimap<std::int64_t, const Labels*> shown;
  for (const StoredRun& run : file.runs) shown.emplace(run.cell, &run.labels);
  std::erase_if(runs, [&](const StoredRun& run) {
    const auto [first, end] = shown.equal_range(run.cell);
    return std::any_of(first, end, [&](const auto& own) { return *own.second == run.labels; });
  });
  for (StoredRun& run : runs) {
    run.is_outside_grid = is_own(run);
    run.latest &= !run.is_outside_grid;
  }
  const auto start =
      std::ranges::find_if(runs, [&](const StoredRun& run) { return run.labels.experiment >= file.experiment; });
  runs.insert(start, file.runs.begin(), file.runs.end());

  std::set<std::int64_t> chosen_on_test;
  for (const StoredRun& run : runs) {
    if (is_own(run) && file.chosen_on.contains(run.labels.dataset)) chosen_on_test.insert(run.result);
  }
  for (std::size_t place = 0; StoredRun& run : runs) {
    run.place = place++;
    if (chosen_on_test.contains(run.result) && std::ranges::count(run.tags, chosen_on_test_tag) == 0)
      run.tags.emplace_back(chosen_on_test_tag);
  }
}

/// Data is known by its digest, so a run under a second name for it would count twice in means and tests.
void drop_earlier_data_names(std::vector<StoredRun>& runs) {
  std::multimap<std::int64_t, Labels> seen;
  std::set<std::size_t> repeats;
  for (const bool latest : {true, false}) {
    for (const StoredRun& run : runs | std::views::reverse) {
      if (run.latest != latest) continue;
      Labels labels = run.labels;
      labels.dataset.clear();
      const auto [first, end] = seen.equal_range(run.result);
      if (std::any_of(first, end, [&](const auto& other) { return other.second == labels; })) repeats.insert(run.place);
      seen.emplace(run.result, std::move(labels));
    }
  }
  std::erase_if(runs, [&](const StoredRun& run) { return repeats.contains(run.place); });
}

/// Whether the run meets the conditions, or with `written_alone` those that are not implied.
bool meets(const StoredRun& run, const Selection& selection, bool written_alone) {
  return std::ranges::all_of(selection.conditions, [&](const Condition& condition) {
    return (written_alone && condition.is_implied) || condition.holds_for(run);
  });
}

/// A guest is an imported run that only the implied condition would leave out, and that is named or may be cut.
bool is_guest(const StoredRun& run, const Selection& selection) {
  return run.origin == Origin::imported && (selection.cuts || selection.named.contains(run.name)) &&
         meets(run, selection, true) && !meets(run, selection, false);
}

/// Drops the guests that are neither named nor cut, and those on data that no other run has.
void drop_idle_guests(std::vector<StoredRun>& runs, const std::set<std::size_t>& guests, const Selection& selection) {
  std::erase_if(runs, [&](const StoredRun& run) {
    return guests.contains(run.place) && !run.cut_to && !selection.named.contains(run.name);
  });
  std::set<std::string> digests;
  for (const StoredRun& run : runs) {
    if (!guests.contains(run.place)) digests.insert(run.dataset_digest);
  }
  if (!digests.empty())
    std::erase_if(runs, [&](const StoredRun& run) { return !digests.contains(run.dataset_digest); });
}

}  // namespace

void Selection::add(const Condition& condition) {
  const auto same = std::ranges::find_if(conditions, [&](const Condition& other) {
    return other.field == condition.field && other.negated == condition.negated;
  });
  if (same == conditions.end()) return conditions.push_back(condition);
  same->values.insert(same->values.end(), condition.values.begin(), condition.values.end());
}

std::vector<StoredRun> select_runs(const RunReader& reader, const Selection& selection) {
  std::vector<StoredRun> runs = reader.runs();
  if (runs.empty()) throw Error("{} holds no runs", reader.path().string());
  if (selection.file) apply_view(*selection.file, runs);
  name_data(runs);
  tell_names_apart(runs);
  std::vector<std::string> texts;
  for (const Condition& condition : selection.conditions) {
    // A bundle lacks the very runs that its tables leave out.
    if (!condition.is_defined || !reader.bundled_definitions()) condition.require_values(runs);
    texts.push_back(condition.text());
  }
  std::set<std::size_t> guests;
  for (const StoredRun& run : runs) {
    if (is_guest(run, selection)) guests.insert(run.place);
  }
  std::erase_if(runs,
                [&](const StoredRun& run) { return !guests.contains(run.place) && !meets(run, selection, false); });
  if (runs.empty()) throw Error("no run matches all of {}", fmt::join(texts, ", "));
  const auto superseded =
      std::erase_if(runs, [&](const StoredRun& run) { return !run.latest && !selection.superseded_too; });
  if (runs.empty()) throw Error("no run matches but for {}, which --all shows", counted(superseded, "superseded one"));
  if (!selection.superseded_too) require_current(pointers_to(runs), selection);
  drop_earlier_data_names(runs);
  if (selection.cuts) cut_imported_runs(reader, runs);
  drop_idle_guests(runs, guests, selection);
  // Fewer runs may need fewer marks on their data's and their components' names.
  name_data(runs);
  tell_names_apart(runs);
  return runs;
}

void require_current(std::span<const StoredRun* const> runs, const Selection& selection) {
  const auto stale = runs_where(runs, [](const StoredRun& run) { return !run.changed_input.empty(); });
  if (stale.empty()) return;
  std::set<std::string> changes;
  for (const StoredRun* run : stale) changes.insert(run->changed_input);
  throw Error("{} of {} {} out of date, after a change to {}; run '{}' first", stale.size(),
              counted(runs.size(), "cell"), stale.size() == 1 ? "is" : "are",
              abbreviate(fmt::to_string(fmt::join(changes, ", ")), 300), selection.file->command);
}

std::vector<const StoredRun*> match_runs(std::span<const StoredRun* const> runs, const std::string& reference) {
  auto found = runs_where(runs, [&](const StoredRun& run) { return run.name == reference; });
  if (found.empty())
    found = runs_where(runs, [&](const StoredRun& run) { return has_component_named(run, reference); });
  if (found.empty())
    found = runs_where(runs, [&](const StoredRun& run) { return Condition{{"run"}, {reference}}.holds_for(run); });
  if (found.empty() && reference.find('=', 1) != std::string::npos) found = match_conditions(runs, reference);
  if (std::ranges::any_of(found, &StoredRun::latest))
    std::erase_if(found, [](const StoredRun* run) { return !run->latest; });
  // A shared run counts under the experiment with the most matches, where its other seeds are.
  std::map<std::string, std::size_t> matches_of;
  for (const StoredRun* run : found) ++matches_of[run->labels.experiment];
  std::ranges::stable_sort(found, std::ranges::greater(),
                           [&](const StoredRun* run) { return matches_of[run->labels.experiment]; });
  // Quoted runs have no id, and a run that is cut has the same one on each part of its data.
  std::set<std::array<std::string, 3>> seen;
  std::erase_if(found, [&](const StoredRun* run) { return !seen.insert({run->id, run->name, run->data_name}).second; });
  return found;
}

std::vector<const StoredRun*> find_seeded_runs(std::span<const StoredRun> runs, const std::string& reference) {
  auto found = find_any(runs, reference);
  if (!differ_in_seeds_alone(found)) throw_ambiguous(reference, found);
  return found;
}

const StoredRun& find_run(std::span<const StoredRun> runs, const std::string& reference) {
  const auto found = find_any(runs, reference);
  if (found.size() > 1) throw_ambiguous(reference, found);
  return *found.front();
}

void throw_ambiguous(const std::string& reference, std::span<const StoredRun* const> runs) {
  constexpr std::size_t most_to_list = 10;
  const Fields varying = varying_fields(runs, method_fields());
  std::string lines;
  for (const StoredRun* run : runs.first(std::min(most_to_list, runs.size()))) {
    lines += fmt::format("\n  {}  experiment={},dataset={}", run->id, run->labels.experiment, run->data_name);
    for (const Field& field : varying) lines += fmt::format(",{}={}", field.name(), label_of(*run, field));
  }
  throw Error("'{}' is ambiguous: it fits {}. Give an id, --dataset or more conditions{}{}", reference,
              counted(runs.size(), "run"), lines, runs.size() > most_to_list ? "\n  ..." : "");
}

std::vector<std::string> split_argument(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char sign : text) {
    if (sign == '(' || sign == '{') ++depth;
    if ((sign == ')' || sign == '}') && depth > 0) --depth;
    if (sign == separator && depth == 0) {
      parts.emplace_back();
    } else {
      parts.back() += sign;
    }
  }
  return parts;
}

std::vector<const StoredRun*> pointers_to(std::span<const StoredRun> runs) {
  std::vector<const StoredRun*> pointers;
  for (const StoredRun& run : runs) pointers.push_back(&run);
  return pointers;
}

}  // namespace lexgrid
