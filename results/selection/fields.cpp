#include "results/selection/fields.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <variant>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/suggest.h"
#include "core/text.h"

namespace lexgrid {
namespace {

struct Label {
  std::string_view name;
  std::string (*of)(const StoredRun& run);
};

constexpr std::array label_fields{
    Label{"run", [](const StoredRun& run) { return run.id; }},
    Label{"cell", [](const StoredRun& run) { return std::to_string(run.cell); }},
    Label{"name", [](const StoredRun& run) { return run.name; }},
    Label{"tag", [](const StoredRun& run) { return fmt::to_string(fmt::join(run.tags, " ")); }},
    Label{"experiment", [](const StoredRun& run) { return run.labels.experiment; }},
    Label{"dataset", [](const StoredRun& run) { return run.data_name; }},
    Label{"language", [](const StoredRun& run) { return run.language; }},
    Label{"model", [](const StoredRun& run) { return run.labels.model; }},
    Label{"context", [](const StoredRun& run) { return run.labels.context; }},
    Label{"filter", [](const StoredRun& run) { return run.labels.filter; }},
    Label{"ranker", [](const StoredRun& run) { return run.labels.ranker; }},
    Label{"post_filter", [](const StoredRun& run) { return run.origin == Origin::grid ? run.labels.post_filter : ""; }},
    Label{"candidates",
          [](const StoredRun& run) { return run.origin == Origin::grid ? std::to_string(run.labels.candidates) : ""; }},
    Label{"precision", [](const StoredRun& run) { return run.origin == Origin::grid ? run.labels.precision : ""; }},
};

const Label& label_named(std::string_view name) {
  const auto* found = std::ranges::find(label_fields, name, &Label::name);
  if (found == label_fields.end()) throw Error("{}", unknown_name("field", name, names_of(label_fields)));
  return *found;
}

bool has_components(std::string_view label) {
  return std::ranges::count(component_axes, label) > 0;
}

/// Fields are typed in any letter case, while a parameter may be named after a user's feature.
bool is_same_name(std::string_view first, std::string_view second) {
  const auto lower = [](unsigned char sign) { return std::tolower(sign); };
  return std::ranges::equal(first, second, {}, lower, lower);
}

/// Whether the setting is this parameter, or one inside it.
bool is_within(const Setting& setting, const std::string& parameter) {
  const std::string_view name = setting.name;
  return is_same_name(name.substr(0, parameter.size()), parameter) &&
         (name.size() == parameter.size() || name[parameter.size()] == '.');
}

/// Every ranker has a `top`, which is 0 where it is not used. In a chain that would hide the one that is.
template <typename Value>
void drop_unused_top(std::string_view parameter, std::set<Value>& values, const Value& zero) {
  if (parameter == "top" && values.size() > 1) values.erase(zero);
}

/// The parameter's value, followed by those of the parameters inside it that are not defaults. Where several of the
/// axis's components have it, their distinct values are joined by spaces.
std::string parameter_value(const StoredRun& run, const Field& field, const SettingFilter& hidden) {
  const auto shown = [&](const Setting& setting) { return !setting.is_default && !hidden(setting); };
  std::set<std::string> values;
  for (const ChainLink& link : run.settings.on(field.label)) {
    const std::vector<Setting>& parameters = link.settings->parameters;
    const auto first =
        std::ranges::find_if(parameters, [&](const Setting& one) { return is_within(one, field.parameter); });
    if (first == parameters.end()) continue;
    const std::string name = first->name.substr(0, field.parameter.size());
    const auto own = std::ranges::find(parameters, name, &Setting::name);
    values.insert(with_details(own == parameters.end() ? "" : setting_text(own->value),
                               print_parameters(parameters, shown, name + '.')));
  }
  drop_unused_top(field.parameter, values, std::string("0"));
  return fmt::to_string(fmt::join(values, " "));
}

/// The values of each parameter but seeds, defaults too, over the components of one axis.
std::map<std::string, std::set<SettingValue>> unseeded_parameters(const StoredRun& run, std::string_view axis) {
  std::map<std::string, std::set<SettingValue>> found;
  for (const ChainLink& link : run.settings.on(axis)) {
    for (const Setting& setting : link.settings->parameters) {
      if (!setting.is_seed()) found[setting.name].insert(setting.value);
    }
  }
  for (auto& [name, values] : found) drop_unused_top(name, values, SettingValue(std::int64_t{0}));
  return found;
}

bool is_numeric(const SettingValue& value) {
  return std::holds_alternative<std::int64_t>(value) || std::holds_alternative<double>(value);
}

}  // namespace

Field Field::parse(std::string_view text) {
  const std::string_view typed = trim(text);
  const std::size_t stop = typed.find('.');
  Field field{lowercase(typed.substr(0, stop)), std::string(stop == std::string::npos ? "" : typed.substr(stop + 1))};
  for (char& sign : field.parameter) sign = static_cast<char>(std::tolower(static_cast<unsigned char>(sign)));
  if (!has_components(label_named(field.label).name) && !field.parameter.empty()) {
    throw Error("'{}' has no parameters; those of model, context, filter, ranker and post_filter are fields",
                field.label);
  }
  return field;
}

const Fields& method_fields() {
  static const Fields fields{{"model"},       {"context"},    {"filter"},   {"ranker"},
                             {"post_filter"}, {"candidates"}, {"precision"}};
  return fields;
}

const Fields& seed_fields() {
  static const Fields fields{{"*", "seed"}};
  return fields;
}

std::span<const ChainLink> printed_chain(const StoredRun& run, const std::string& label) {
  const bool is_pool_label = run.settings.source == SourceKind::pool && (label == "model" || label == "context");
  if (!has_components(label) || is_pool_label) return {};
  return run.settings.on(label);
}

SettingFilter hidden_by(std::span<const Field> apart, const Field& field) {
  return [apart, &field](const Setting& setting) {
    return std::ranges::any_of(apart, [&](const Field& other) {
      if (other == seed_fields().front()) return setting.is_seed();
      return other.label == field.label && other.parameter.size() > field.parameter.size() &&
             is_within(setting, other.parameter);
    });
  };
}

std::string label_of(const StoredRun& run, const Field& field, std::span<const Field> apart) {
  if (!field.parameter.empty()) return parameter_value(run, field, hidden_by(apart, field));
  const auto chain = printed_chain(run, field.label);
  return chain.empty() ? label_named(field.label).of(run) : print_label(chain, hidden_by(apart, field));
}

std::string value_of(const StoredRun& run, const Field& field, std::span<const Field> apart, const Renaming& rename) {
  const auto chain = printed_chain(run, field.label);
  if (chain.empty() || !field.parameter.empty()) return label_of(run, field, apart);
  return print_with_names(chain, hidden_by(apart, field), rename);
}

std::vector<std::string> component_names(const StoredRun& run, const Field& field) {
  std::vector<std::string> names;
  for (const ChainLink& link : printed_chain(run, field.label)) {
    if (!link.name.empty() && field.parameter.empty()) names.push_back(link.name);
  }
  return names;
}

void require_known(const Field& field, std::span<const StoredRun> runs) {
  if (field.parameter.empty()) return;
  std::set<std::string> known;
  for (const StoredRun& run : runs) {
    for (const ChainLink& link : run.settings.on(field.label)) {
      for (const Setting& setting : link.settings->parameters) {
        if (is_within(setting, field.parameter)) return;
        known.insert(Field{field.label, setting.name}.name());
      }
    }
  }
  for (const std::string_view axis : component_axes) {
    const Field other{std::string(axis), field.parameter};
    if (std::ranges::any_of(runs, [&](const StoredRun& run) { return !label_of(run, other).empty(); }))
      throw Error("unknown field '{}'; did you mean '{}'?", field.name(), other.name());
  }
  if (known.empty()) throw Error("no {} of these runs has parameters, so there is no {}", field.label, field.name());
  throw Error("{}", unknown_name("field", field.name(), {known.begin(), known.end()}));
}

Fields varying_fields(std::span<const StoredRun* const> runs, std::span<const Field> fields,
                      std::span<const Field> apart) {
  const auto of_grid = [](const StoredRun* run) { return run->origin == Origin::grid; };
  const auto first = std::ranges::find_if(runs, of_grid);
  Fields varying;
  if (first == runs.end()) return varying;
  for (const Field& field : fields) {
    const std::string value = value_of(**first, field, apart);
    const auto differs = [&](const StoredRun* run) { return of_grid(run) && value_of(*run, field, apart) != value; };
    if (std::ranges::any_of(runs, differs)) varying.push_back(field);
  }
  return varying;
}

Fields swept_fields(std::span<const StoredRun> runs) {
  Fields swept;
  for (const std::string_view axis : component_axes) {
    std::map<std::string, std::set<std::string>> numbers;
    for (const StoredRun& run : runs) {
      for (const auto& [name, values] : unseeded_parameters(run, axis)) {
        if (values.size() == 1 && is_numeric(*values.begin())) numbers[name].insert(setting_text(*values.begin()));
      }
    }
    for (const auto& [name, values] : numbers) {
      if (values.size() > 1) swept.push_back({std::string(axis), name});
    }
  }
  std::set<std::size_t> counts;
  for (const StoredRun& run : runs) {
    if (run.origin == Origin::grid) counts.insert(run.labels.candidates);
  }
  if (counts.size() > 1) swept.push_back({"candidates"});
  return swept;
}

std::map<std::string, std::string> settings_of(const StoredRun& run) {
  std::map<std::string, std::string> settings;
  for (const Field& field : method_fields()) {
    const auto chain = printed_chain(run, field.label);
    settings[field.label] =
        chain.empty() ? label_of(run, field) : print_with_names(chain, [](const Setting& /*any*/) { return true; });
  }
  for (const std::string_view axis : component_axes) {
    for (const auto& [name, values] : unseeded_parameters(run, axis)) {
      std::set<std::string> texts;
      for (const SettingValue& value : values) texts.insert(setting_text(value));
      settings[Field{std::string(axis), name}.name()] = fmt::to_string(fmt::join(texts, " "));
    }
  }
  return settings;
}

bool goes_without_saying(const Field& field, const std::string& value) {
  return (field.label == "post_filter" && value == "none") || (field.label == "precision" && value == full_precision);
}

bool is_idle(std::string_view axis, std::string_view component) {
  return (axis.ends_with("filter") && component == "none") || (axis == "ranker" && component == "model_order");
}

std::string list_in_words(std::span<const std::string> items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return text;
}

std::string list_fields(std::span<const Field> fields) {
  std::vector<std::string> names(fields.size());
  std::ranges::transform(fields, names.begin(), &Field::name);
  return list_in_words(names);
}

}  // namespace lexgrid
