#include "harness/config/axis_values.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/environment.h"
#include "core/text.h"
#include "datasets/catalogue.h"
#include "strategies/registries.h"

namespace lexgrid {
namespace {

/// Every combination of the values that a mapping gives to parameters.
std::vector<Parameters> sweep(const Node& mapping, const std::string& owner, const std::vector<ParameterSpec>& specs) {
  std::vector<Parameters> combinations{Parameters(specs)};
  for (const Node& entry : mapping.entries("the parameters of " + owner, names_of(specs))) {
    const ParameterSpec& spec = *std::ranges::find(specs, entry.key, &ParameterSpec::name);
    const auto values = entry.alternatives(entry.key);
    check_grid_size(static_cast<double>(combinations.size() * values.size()), entry.location);
    std::vector<Parameters> extended;
    for (const Parameters& combination : combinations) {
      for (const Node& value : values) {
        const auto parsed = spec.parse(value.scalar(entry.key), value.folder);
        if (!parsed) throw Error(value.location, "{} must be {}, not '{}'", entry.key, spec.expected(), value.text);
        extended.emplace_back(combination).set(spec.name, *parsed);
      }
    }
    combinations = std::move(extended);
  }
  return combinations;
}

std::string label_of(const ComponentInfo& component, const Parameters& parameters) {
  std::vector<std::string> changed;
  for (const ParameterSpec& spec : component.parameters) {
    const std::string value = to_string(parameters.values().at(spec.name));
    if (value != to_string(spec.default_value)) changed.push_back(spec.name + '=' + value);
  }
  return changed.empty() ? component.name : fmt::format("{}({})", component.name, fmt::join(changed, ","));
}

/// A bare word that names no file is meant for the catalogue.
void check_resource_names(const Parameters& parameters, const Location& location) {
  for (const auto& [name, value] : parameters.values()) {
    const auto* resource = std::get_if<Resource>(&value);
    if (resource == nullptr || resource->name.find_first_of("./{") != std::string::npos) continue;
    if (find_in_catalogue(resource->name) != nullptr || std::filesystem::exists(resource->path / resource->name))
      continue;
    throw Error(location, "{}", unknown_name("file or resource", resource->name, resource_names()));
  }
}

/// Reads `name` or `{name: {parameter: value}}`.
template <typename Interface>
std::vector<Choice> parse_choice(const Node& item, const Registry<Interface>& registry) {
  const bool has_parameters = item.kind == Node::Kind::mapping;
  if (has_parameters && item.children.size() != 1) {
    throw Error(item.location, "write a {} with parameters as {{name: {{parameter: value}}}}", registry.kind);
  }
  const Node no_parameters;
  const Node& given = has_parameters ? item.children.front() : no_parameters;
  const ComponentInfo& component =
      has_parameters ? registry.at(given.key, given.location) : registry.at(item.scalar(registry.kind), item.location);
  std::vector<Choice> choices;
  for (Parameters& parameters : sweep(given, component.name, component.parameters)) {
    check_resource_names(parameters, item.location);
    choices.push_back({label_of(component, parameters), &component, std::move(parameters)});
  }
  return choices;
}

/// Joins what `parse` makes of each alternative.
template <typename Parse>
auto parse_each(const Node& axis, std::string_view what, const Parse& parse) {
  decltype(parse(axis)) values;
  for (const Node& item : axis.alternatives(what)) {
    std::ranges::move(parse(item), std::back_inserter(values));
    check_grid_size(static_cast<double>(values.size()), item.location);
  }
  return values;
}

DatasetSpec named_dataset(const Node& item) {
  const std::string& name = item.scalar("dataset");
  if (name == sample_name) return {name, {}, {"en"}};
  if (const CatalogueEntry* entry = find_in_catalogue(name); entry != nullptr && entry->format)
    return {name, {}, *entry->format};
  if (name.find_first_of("./") != std::string::npos) {
    throw Error(item.location, "give a file of your own with its language, as in {{path: {}, language: en}}", name);
  }
  throw Error(item.location, "{}", unknown_name("dataset", name, dataset_names()));
}

std::vector<DatasetSpec> parse_dataset_item(const Node& item) {
  if (item.kind != Node::Kind::mapping) return {named_dataset(item)};
  std::vector<DatasetSpec> specs;
  for (const Parameters& given : sweep(item, "a dataset", dataset_parameters())) {
    const auto& file = given.get<Resource>("path");
    const auto& name = given.get<std::string>("name");
    const std::string language = lowercase(given.get<std::string>("language"));
    if (file.name.empty() || language.empty()) {
      throw Error(item.location, "a dataset of your own needs both keys of {{path: my.tsv, language: en}}");
    }
    const bool ranked = given.get<std::string>("format") == "benchls";
    specs.push_back({name.empty() ? file.name : name,
                     (file.path / expand_home(file.name)).lexically_normal(),
                     {language, ranked ? DatasetFormat::Layout::benchls : DatasetFormat::Layout::tsar,
                      given.get<std::string>("encoding")}});
  }
  return specs;
}

std::vector<ModelSpec> parse_model_item(const Node& item) {
  const std::string& name = item.scalar("model");
  const auto folder = (item.folder / expand_home(name)).lexically_normal();
  std::error_code unreadable;
  return {{name, std::filesystem::is_directory(folder, unreadable) ? std::nullopt : HubName::parse(name), folder}};
}

/// An inner list is a chain.
std::vector<FilterChain> parse_filter_item(const Node& item) {
  std::vector<FilterChain> chains(1);
  for (const Node& link : item.alternatives("filter")) {
    const std::vector<Choice> choices = parse_choice(link, filters());
    check_grid_size(static_cast<double>(chains.size() * choices.size()), link.location);
    std::vector<FilterChain> extended;
    for (const FilterChain& chain : chains) {
      for (const Choice& choice : choices) {
        FilterChain& longer = extended.emplace_back(chain);
        longer.label = chain.filters.empty() ? choice.label : chain.label + '+' + choice.label;
        longer.filters.push_back(choice);
      }
    }
    chains = std::move(extended);
  }
  return chains;
}

std::vector<std::size_t> parse_candidates_item(const Node& item) {
  const std::size_t count = parse_number<std::size_t>(item.scalar("candidates")).value_or(0);
  if (count < 1 || count > max_candidates) {
    throw Error(item.location, "candidates must be a whole number from 1 to {}, not '{}'", max_candidates, item.text);
  }
  return {count};
}

}  // namespace

void check_grid_size(double cells, const Location& location) {
  if (cells > max_cells) throw Error(location, "the grid has more cells than the limit of {}", max_cells);
}

const std::vector<ParameterSpec>& dataset_parameters() {
  static const std::vector<ParameterSpec> specs{
      {"path", Resource{}, "Rows of a sentence, its target, and any gold words."},
      {"language", std::string(), "A code such as en, es or pt."},
      {"name", std::string(), "What tables call it, if not its path."},
      {"format", std::string("tsar"), "How the gold is written.", {"tsar", "benchls"}},
      {"encoding", std::string("utf-8"), "Such as windows-1252."},
  };
  return specs;
}

std::vector<DatasetSpec> parse_datasets(const Node& axis) {
  return parse_each(axis, "dataset", parse_dataset_item);
}

std::vector<ModelSpec> parse_models(const Node& axis) {
  return parse_each(axis, "model", parse_model_item);
}

std::vector<Choice> parse_contexts(const Node& axis) {
  return parse_each(axis, "context", [](const Node& item) { return parse_choice(item, contexts()); });
}

std::vector<FilterChain> parse_filters(const Node& axis) {
  return parse_each(axis, "filter", parse_filter_item);
}

std::vector<Choice> parse_rankers(const Node& axis) {
  return parse_each(axis, "ranker", [](const Node& item) { return parse_choice(item, rankers()); });
}

std::vector<std::size_t> parse_candidates(const Node& axis) {
  return parse_each(axis, "candidates", parse_candidates_item);
}

}  // namespace lexgrid
