#include "results/selection/fields.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/suggest.h"
#include "core/text.h"

namespace lexgrid {
namespace {

struct Label {
  std::string_view name;
  std::string (*of)(const StoredRun& run);
  /// Where its components stand in a run's configuration. Null for a label without parameters.
  const char* components = nullptr;
};

constexpr std::array label_fields{
    Label{"run", [](const StoredRun& run) { return run.id; }},
    Label{"name", [](const StoredRun& run) { return run.name; }},
    Label{"tag", [](const StoredRun& run) { return fmt::to_string(fmt::join(run.tags, " ")); }},
    Label{"experiment", [](const StoredRun& run) { return run.labels.experiment; }},
    Label{"dataset", [](const StoredRun& run) { return run.data_name; }},
    Label{"language", [](const StoredRun& run) { return run.language; }},
    Label{"model", [](const StoredRun& run) { return run.labels.model; }},
    Label{"context", [](const StoredRun& run) { return run.labels.context; }, "generators"},
    Label{"filter", [](const StoredRun& run) { return run.labels.filter; }, "filters"},
    Label{"ranker", [](const StoredRun& run) { return run.labels.ranker; }, "ranker"},
    Label{"post_filter", [](const StoredRun& run) { return run.origin == Origin::grid ? run.labels.post_filter : ""; },
          "post_filters"},
    Label{"candidates",
          [](const StoredRun& run) { return run.origin == Origin::grid ? std::to_string(run.labels.candidates) : ""; }},
    Label{"precision", [](const StoredRun& run) { return run.origin == Origin::grid ? run.labels.precision : ""; }},
};

const Label& label_named(std::string_view name) {
  const auto* found = std::ranges::find(label_fields, name, &Label::name);
  if (found == label_fields.end()) throw Error("{}", unknown_name("field", name, names_of(label_fields)));
  return *found;
}

std::string parameter_text(const nlohmann::json& value) {
  if (value.is_number_float()) return fmt::to_string(value.get<double>());
  if (value.is_string()) return value;
  if (!value.is_object()) return value.is_null() ? "" : value.dump();
  // An input is described as its kind, then its name.
  const std::string input = value.at("input");
  return input.substr(input.find(' ') + 1);
}

/// The values of each parameter, defaults too, over the components that stand under a label.
std::map<std::string, std::set<std::string>> parameters_of(const StoredRun& run, const Label& label) {
  std::map<std::string, std::set<std::string>> found;
  if (run.origin != Origin::grid) return found;
  const nlohmann::json listed = nlohmann::json::parse(run.configuration).at(label.components);
  for (const nlohmann::json& item : listed.is_array() ? listed : nlohmann::json::array({listed})) {
    const nlohmann::json& component = item.contains("context") ? item.at("context") : item;
    if (component.is_null()) continue;
    for (const auto& [name, value] : component.at("parameters").items()) {
      // A name with a space is of something that follows from the others, such as a ranker's trees.
      if (name.find(' ') == std::string::npos) found[name].insert(parameter_text(value));
    }
  }
  return found;
}

std::string without_parameter(const std::string& label, const std::string& parameter) {
  if (label.find(parameter + '=') == std::string::npos) return label;
  std::vector<std::string> links = split_outside_brackets(label, '+');
  for (std::string& link : links) {
    const std::size_t open = link.find('(');
    if (open == std::string::npos) continue;
    auto settings = split_outside_brackets(link.substr(open + 1, link.size() - open - 2), ',');
    std::erase_if(settings, [&](const std::string& setting) { return setting.starts_with(parameter + '='); });
    link = link.substr(0, open) + (settings.empty() ? "" : fmt::format("({})", fmt::join(settings, ",")));
  }
  return fmt::to_string(fmt::join(links, "+"));
}

}  // namespace

Field Field::parse(std::string_view text) {
  const std::string typed = lowercase(trim(text));
  const std::size_t stop = typed.find('.');
  Field field{typed.substr(0, stop), stop == std::string::npos ? "" : typed.substr(stop + 1)};
  if (label_named(field.label).components == nullptr && !field.parameter.empty()) {
    throw Error("'{}' has no parameters; those of context, filter, ranker and post_filter are fields", field.label);
  }
  return field;
}

const Fields& method_fields() {
  static const Fields fields{{"model"},       {"context"},    {"filter"},   {"ranker"},
                             {"post_filter"}, {"candidates"}, {"precision"}};
  return fields;
}

const Fields& seed_fields() {
  static const Fields fields{{"context", "seed"}, {"filter", "seed"}, {"ranker", "seed"}, {"post_filter", "seed"}};
  return fields;
}

std::string value_of(const StoredRun& run, const Field& field, std::span<const Field> apart) {
  const Label& label = label_named(field.label);
  if (!field.parameter.empty()) return fmt::to_string(fmt::join(parameters_of(run, label)[field.parameter], " "));
  std::string value = label.of(run);
  for (const Field& other : apart) {
    // A generator's parameters are its context's in the configuration, and its model's in the label.
    const bool applies = other.label == field.label || (other.label == "context" && field.label == "model");
    if (applies && !other.parameter.empty()) value = without_parameter(value, other.parameter);
  }
  return value;
}

void require_known(const Field& field, std::span<const StoredRun> runs) {
  if (field.parameter.empty()) return;
  std::set<std::string> known;
  for (const StoredRun& run : runs) {
    for (const auto& [name, values] : parameters_of(run, label_named(field.label))) {
      if (name == field.parameter) return;
      known.insert(Field{field.label, name}.name());
    }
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
  for (const Label& label : label_fields) {
    if (label.components == nullptr) continue;
    std::map<std::string, std::set<std::string>> numbers;
    for (const StoredRun& run : runs) {
      for (const auto& [name, values] : parameters_of(run, label)) {
        if (name != "seed" && values.size() == 1 && parse_number<double>(*values.begin()))
          numbers[name].insert(*values.begin());
      }
    }
    for (const auto& [name, values] : numbers) {
      if (values.size() > 1) swept.push_back({std::string(label.name), name});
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
    const Label& label = label_named(field.label);
    std::string value = label.of(run);
    if (label.components != nullptr) {
      for (const auto& [name, values] : parameters_of(run, label)) {
        value = without_parameter(value, name);
        if (name != "seed") settings[Field{field.label, name}.name()] = fmt::to_string(fmt::join(values, " "));
      }
    }
    settings[field.label] = value;
  }
  return settings;
}

bool goes_without_saying(const Field& field, const std::string& value) {
  return (field.label == "post_filter" && value == "none") || (field.label == "precision" && value == full_precision);
}

std::string list_fields(std::span<const Field> fields) {
  std::string text;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (i > 0) text += i + 1 == fields.size() ? " and " : ", ";
    text += fields[i].name();
  }
  return text;
}

std::vector<std::string> split_outside_brackets(std::string_view text, char separator) {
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

}  // namespace lexgrid
