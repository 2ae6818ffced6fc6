#include "harness/config/sweep.h"

#include <algorithm>
#include <cmath>

#include <boost/algorithm/string/replace.hpp>

#include "core/text.h"
#include "datasets/catalogue.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

const ParameterSpec& spec_of(const Node& entry, const std::vector<ParameterSpec>& specs) {
  return *std::ranges::find(specs, entry.key, &ParameterSpec::name);
}

/// A mapping in the place of a trained file holds its trainer's parameters.
std::vector<ParameterValue> parse_recipes(const Node& mapping, const ParameterSpec& spec) {
  const ComponentInfo& trainer = trainers().at(spec.resource.trainer);
  std::vector<ParameterValue> recipes;
  for (Parameters& parameters : sweep(mapping, trainer)) {
    const std::string changes = parameters.changes(trainer.parameters);
    recipes.emplace_back(Resource{.name = changes.empty() ? "" : '{' + changes + '}',
                                  .recipe = std::make_shared<const Recipe>(std::move(parameters))});
  }
  for (const Node& entry : mapping.children) {
    const std::string& inherited = spec_of(entry, trainer.parameters).resource.inherited;
    if (inherited.empty()) continue;
    throw Error(entry.location, "set '{}' beside '{}', not inside it", inherited, spec.name);
  }
  return recipes;
}

/// Reads `{path: FILE, encoding: NAME, columns: [A, B]}`.
Resource parse_text_resource(const Node& mapping, const ParameterSpec& spec) {
  mapping.entries(spec.name, {"path", "encoding", "columns"});
  const Node* path = mapping.find("path");
  if (path == nullptr) throw Error(mapping.location, "{} needs its 'path'", spec.name);
  Resource resource{path->scalar("path"), path->folder};
  if (const Node* encoding = mapping.find("encoding")) resource.encoding = encoding->scalar("encoding");
  if (const Node* columns = mapping.find("columns")) {
    for (const Node& column : columns->alternatives("columns")) resource.columns.push_back(column.scalar("a column"));
  }
  return resource;
}

/// Reads `{name: weight}`, where a list of weights stands for each in turn.
std::vector<FeatureWeights> parse_weights(const Node& mapping, const ParameterSpec& spec) {
  if (mapping.children.empty()) throw Error(mapping.location, "{} must be {}", spec.name, spec.expected());
  std::vector<FeatureWeights> combinations(1);
  for (const Node& entry : mapping.children) {
    const auto given = entry.alternatives("a weight");
    check_grid_size(static_cast<double>(combinations.size() * given.size()), entry.location);
    std::vector<FeatureWeights> extended;
    for (const FeatureWeights& combination : combinations) {
      for (const Node& value : given) {
        const auto weight = parse_number<double>(value.scalar("a weight"));
        if (!weight || !(std::abs(*weight) <= spec.most))
          throw Error(value.location, "the weight of {} must be a number within ±{}, not '{}'", entry.key, spec.most,
                      value.text);
        extended.emplace_back(combination).emplace_back(entry.key, *weight + 0.0);
      }
    }
    combinations = std::move(extended);
  }
  return combinations;
}

std::vector<ParameterValue> parse_values(const Node& entry, const ParameterSpec& spec) {
  std::vector<ParameterValue> values;
  for (const Node& value : entry.alternatives(spec.name)) {
    if (value.kind == Node::Kind::mapping && !spec.resource.trainer.empty()) {
      std::ranges::move(parse_recipes(value, spec), std::back_inserter(values));
      check_grid_size(static_cast<double>(values.size()), value.location);
      continue;
    }
    if (value.kind == Node::Kind::mapping && std::holds_alternative<FeatureWeights>(spec.default_value)) {
      std::ranges::move(parse_weights(value, spec), std::back_inserter(values));
      check_grid_size(static_cast<double>(values.size()), value.location);
      continue;
    }
    if (value.kind == Node::Kind::mapping && takes_text_file(spec)) {
      values.emplace_back(parse_text_resource(value, spec));
      continue;
    }
    const bool whole = !value.whole_text.empty() && std::holds_alternative<std::int64_t>(spec.default_value);
    const std::string& text = whole ? value.whole_text : value.scalar(spec.name);
    const auto parsed = spec.parse(text, value.folder);
    if (!parsed) throw Error(value.location, "{} must be {}, not '{}'", spec.name, spec.expected(), text);
    try {
      if (spec.check_text != nullptr) spec.check_text(text);
    } catch (const Error& error) {
      throw Error(value.location, "{}", error.what());
    }
    values.push_back(*parsed);
  }
  return values;
}

/// A bare word that names no file is meant for the catalogue.
void check_resource_name(const ParameterValue& value, const ParameterSpec& spec, const Location& location) {
  const auto* resource = std::get_if<Resource>(&value);
  if (resource == nullptr || spec.resource.is_network()) return;
  const std::string& name = resource->name;
  if (name.empty() || name.find_first_of("./{") != std::string::npos) return;
  if (std::filesystem::exists(resource->path / name)) return;
  if (spec.resource.kind == ResourceSpec::Kind::examples) {
    if (std::ranges::count(dataset_names(), name) > 0) return;
    throw Error(location, "{}", unknown_name("file or dataset", name, dataset_names()));
  }
  if (find_in_catalogue(name)) return;
  throw Error(location, "{}", unknown_name("file or resource", name, names_of(catalogue())));
}

std::vector<Parameters> combinations_from(const Parameters& defaults, const Node& mapping, const std::string& owner,
                                          const std::vector<ParameterSpec>& specs) {
  std::vector<Parameters> combinations{defaults};
  for (const Node& entry : mapping.entries("the parameters of " + owner, names_of(specs))) {
    const auto values = parse_values(entry, spec_of(entry, specs));
    check_grid_size(static_cast<double>(combinations.size() * values.size()), entry.location);
    std::vector<Parameters> extended;
    extended.reserve(combinations.size() * values.size());
    for (const ParameterValue& value : values) extended.emplace_back(combinations.front()).set(entry.key, value);
    for (const Parameters& combination : std::span(combinations).subspan(1)) {
      for (std::size_t i = 0; i < values.size(); ++i) extended.emplace_back(combination).share(entry.key, extended[i]);
    }
    combinations = std::move(extended);
  }
  return combinations;
}

}  // namespace

std::string in_language(const std::string& name, const std::string& language) {
  return boost::replace_all_copy(name, "{language}", language);
}

bool lacks_default(const ParameterSpec& spec, const Parameters& parameters, const std::string& language,
                   const std::map<std::string, Resource>& stand_ins) {
  const std::string& written = parameters.get<Resource>(spec.name).name;
  const std::string name = in_language(written, spec.resource.language.empty() ? language : spec.resource.language);
  return name != written && parameters.is_default(spec) && !find_in_catalogue(name) && !stand_ins.contains(name) &&
         !std::filesystem::exists(name);
}

bool is_wanted(const ParameterSpec& spec, const ComponentInfo& component, const Parameters& parameters) {
  if (spec.resource.needed != nullptr && !spec.resource.needed(parameters)) return false;
  if (parameters.is_default(spec)) {
    const auto other = std::ranges::find(component.parameters, spec.resource.unless, &ParameterSpec::name);
    if (other != component.parameters.end() && !parameters.is_default(*other)) return false;
  }
  return !parameters.get<Resource>(spec.name).name.empty() || !spec.resource.trainer.empty();
}

bool is_read(const ParameterSpec& spec, const ComponentInfo& component, const Parameters& parameters,
             const std::string& language, const std::map<std::string, Resource>& stand_ins) {
  return is_wanted(spec, component, parameters) &&
         !(spec.resource.optional && lacks_default(spec, parameters, language, stand_ins));
}

bool takes_text_file(const ParameterSpec& spec) {
  using enum ResourceSpec::Kind;
  const bool is_file =
      spec.resource.kind == file || spec.resource.kind == file_or_masked_model || spec.resource.kind == examples;
  // A dataset and a file of lists have these keys beside their path, and a script is never read as text.
  return std::holds_alternative<Resource>(spec.default_value) && is_file && spec.resource.trainer.empty() &&
         spec.name != "path" && spec.name != "lists" && spec.name != "script";
}

void check_grid_size(double cells, const Location& location) {
  if (cells > max_cells) throw Error(location, "the grid has more cells than the limit of {}", max_cells);
}

std::vector<Parameters> sweep(const Node& mapping, const std::string& owner, const std::vector<ParameterSpec>& specs) {
  return combinations_from(Parameters(specs), mapping, owner, specs);
}

std::vector<Parameters> sweep(const Node& mapping, const ComponentInfo& component) {
  // The trials of a search then share the values that they leave at their defaults.
  thread_local std::map<std::pair<const ComponentInfo*, std::string>, Parameters> known;
  const Parameters& defaults = known.try_emplace({&component, component.name}, component.parameters).first->second;
  std::vector<Parameters> combinations = combinations_from(defaults, mapping, component.name, component.parameters);
  for (const Node& entry : mapping.children) {
    const ParameterSpec& spec = spec_of(entry, component.parameters);
    if (!std::holds_alternative<Resource>(spec.default_value)) continue;
    for (const ParameterValue& value : parse_values(entry, spec)) check_resource_name(value, spec, entry.location);
  }
  return combinations;
}

std::string label_of(const ComponentInfo& component, const Parameters& parameters) {
  const std::string changes = parameters.changes(component.parameters);
  return changes.empty() ? component.name : fmt::format("{}({})", component.name, changes);
}

}  // namespace lexgrid
