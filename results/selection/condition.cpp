#include "results/selection/condition.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include <fnmatch.h>

#include "core/error.h"
#include "core/suggest.h"
#include "core/text.h"

namespace lexgrid {
namespace {

bool value_matches(const Field& field, const std::string& value, const std::string& wanted) {
  if (value == wanted) return true;
  if (wanted.find('*') == std::string::npos) {
    const auto number = parse_number<double>(wanted);
    const bool is_amount = !field.parameter.empty() || field.label == "candidates";
    return is_amount && number && number == parse_number<double>(value);
  }
  std::string pattern;
  for (const char sign : wanted)
    pattern += sign == '?' || sign == '[' || sign == '\\' ? std::string{'\\', sign} : std::string{sign};
  return ::fnmatch(pattern.c_str(), value.c_str(), 0) == 0;
}

/// The values by which a condition on the field may name the run.
std::vector<std::string> values_of(const StoredRun& run, const Field& field) {
  if (field.label == "tag") return run.tags;
  if (field.label == "dataset") return {run.labels.dataset, describe_dataset(run.labels), run.data_name};
  std::vector<std::string> values = component_names(run, field);
  if (!values.empty()) values.insert(values.end(), {value_of(run, field), value_of(run, field, seed_fields())});
  values.push_back(label_of(run, field));
  // A label without its seeds stands for every seed, as it does on a mean.
  values.push_back(label_of(run, field, seed_fields()));
  return values;
}

/// `range` is one number, or the first and the last as in 3-7.
bool is_in_range(std::int64_t number, std::string_view range) {
  const std::size_t dash = range.find('-');
  const auto first = parse_number<std::int64_t>(range.substr(0, dash));
  const auto last = dash == std::string_view::npos ? first : parse_number<std::int64_t>(range.substr(dash + 1));
  return first && last && *first <= number && number <= *last;
}

bool has_value(const StoredRun& run, const Field& field, const std::string& wanted) {
  if (field.label == "cell")
    return std::ranges::any_of(split(wanted, '+'),
                               [&](std::string_view range) { return is_in_range(run.cell, range); });
  if (field.label == "run" && run.key.starts_with(lowercase(wanted))) return !wanted.empty();
  return std::ranges::any_of(values_of(run, field),
                             [&](const std::string& own) { return value_matches(field, own, wanted); });
}

}  // namespace

Condition Condition::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || equals == 0) {
    throw Error("'{}' is no condition; write FIELD=VALUE or FIELD!=VALUE, as in context=copy", text);
  }
  const bool negated = text[equals - 1] == '!';
  return {
      Field::parse(text.substr(0, equals - (negated ? 1 : 0))), {std::string(trim(text.substr(equals + 1)))}, negated};
}

bool Condition::holds_for(const StoredRun& run) const {
  return std::ranges::any_of(values, [&](const std::string& wanted) { return has_value(run, field, wanted); }) !=
         negated;
}

std::string Condition::text() const {
  return fmt::format("{}{}={}", field.name(), negated ? "!" : "", fmt::join(values, " or "));
}

void Condition::require_values(std::span<const StoredRun> runs) const {
  require_known(field, runs);
  for (const std::string& wanted : values) {
    if (std::ranges::any_of(runs, [&](const StoredRun& run) { return has_value(run, field, wanted); })) continue;
    // That no run has a tag yet is no reason to refuse a filter against it.
    if (negated && field.label == "tag") continue;
    std::set<std::string> known;
    for (const StoredRun& run : runs) std::ranges::copy(values_of(run, field), std::inserter(known, known.end()));
    known.erase("");
    if (known.empty()) throw Error("no run matches {}: none has a {}", text(), field.name());
    constexpr std::size_t most_to_list = 40;
    if (known.size() > most_to_list) throw Error("no run has the {} '{}'", field.name(), wanted);
    throw Error("no run matches the filter: {}", unknown_name(field.name(), wanted, {known.begin(), known.end()}));
  }
}

}  // namespace lexgrid
