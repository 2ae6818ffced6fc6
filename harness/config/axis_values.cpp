#include "harness/config/axis_values.h"

#include <algorithm>

#include "core/io/environment.h"
#include "core/language.h"
#include "core/text.h"
#include "datasets/catalogue.h"
#include "harness/config/column_choice.h"
#include "strategies/registries.h"

namespace lexgrid {
namespace {

/// Reads `name` or `{name: {parameter: value}}`.
template <typename Interface>
std::vector<Choice> parse_choice(const Node& item, const Registry<Interface>& registry) {
  const bool has_parameters = item.kind == Node::Kind::mapping;
  if (has_parameters && item.children.size() != 1) {
    throw Error(item.location, "write a {} with parameters as {{name: {{parameter: value}}}}", registry.kind);
  }
  Node given = has_parameters ? item.children.front() : Node();
  const std::string name = given.find("name") == nullptr ? "" : given.find("name")->scalar("name");
  given.erase("name");
  const ComponentInfo& component =
      has_parameters ? registry.at(given.key, given.location) : registry.at(item.scalar(registry.kind), item.location);
  for (const ParameterSpec& spec : component.parameters) {
    if (spec.required && given.find(spec.name) == nullptr)
      throw Error(item.location, "the {} {} needs '{}': {}", registry.kind, component.name, spec.name, spec.help);
  }
  std::vector<Choice> choices;
  for (Parameters& parameters : sweep(given, component)) {
    choices.push_back({label_of(component, parameters), &component, std::move(parameters), item.location, name});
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
  if (const auto entry = find_in_catalogue(name); entry && entry->format) return {name, {}, *entry->format};
  if (name.find_first_of("./") != std::string::npos) {
    throw Error(item.location, "give a file of your own with its language, as in {{path: {}, language: en}}", name);
  }
  throw Error(item.location, "{}", unknown_name("dataset", name, dataset_names()));
}

/// Its `columns` are one value, whatever lists they hold, so they are taken out before a sweep.
ColumnChoice take_column_choice(Node& item) {
  const Node* given = item.find("columns");
  ColumnChoice choice = given == nullptr ? ColumnChoice() : parse_columns(*given);
  item.erase("columns");
  return choice;
}

std::vector<DatasetSpec> parse_dataset_item(Node item) {
  if (item.kind != Node::Kind::mapping) return {named_dataset(item)};
  std::vector<DatasetSpec> specs;
  const ColumnChoice columns = take_column_choice(item);
  for (const Parameters& given : sweep(item, "a dataset", dataset_parameters())) {
    const auto& file = given.get<Resource>("path");
    const auto& name = given.get<std::string>("name");
    const auto& language = given.get<std::string>("language");
    const auto& scoring = given.get<std::string>("scoring");
    if (file.name.empty() || language.empty()) {
      throw Error(item.location, "a dataset of your own needs both keys of {{path: my.tsv, language: en}}");
    }

    specs.push_back(
        {name.empty() ? file.name : name,
         (file.path / expand_home(file.name)).lexically_normal(),
         {language_code(language), layout_named(given.get<std::string>("format")), given.get<std::string>("encoding"),
          columns, scoring == "auto" ? std::nullopt : std::optional(scoring_rule_named(scoring))}});
  }
  return specs;
}

bool names_generator(const Node& item) {
  if (item.kind == Node::Kind::mapping) return item.children.size() == 1 && item.find("lists") == nullptr;
  return std::ranges::count(generators().components, item.text, &ComponentInfo::name) > 0;
}

/// The hub knows a few models without their owner, but none whose name is this near to a generator's.
ModelSpec hub_model_or_folder(const Node& item) {
  ModelSpec model = model_named({item.scalar("model"), item.folder});
  if (!model.hub_name || item.text.find_first_of("/@") != std::string::npos) return model;
  for (const ComponentInfo& generator : generators().components) {
    if (edit_distance(lowercase(item.text), generator.name) > 2) continue;
    throw Error(item.location, "unknown generator '{}'; did you mean '{}'? A model on the hub is written OWNER/NAME",
                item.text, generator.name);
  }
  return model;
}

std::vector<ModelSpec> parse_model_item(Node item) {
  std::vector<ModelSpec> specs;
  if (names_generator(item)) {
    for (const Choice& choice : parse_choice(item, generators()))
      specs.push_back({.label = choice.label, .generator = choice});
    return specs;
  }
  if (item.kind != Node::Kind::mapping) return {hub_model_or_folder(item)};
  const ColumnChoice columns = take_column_choice(item);
  for (const Parameters& given : sweep(item, "a file of lists in the place of a model", lists_parameters())) {
    const auto& file = given.get<Resource>("lists");
    const auto& name = given.get<std::string>("name");
    if (file.name.empty())
      throw Error(item.location, "a model is a name or a folder, or else a file of candidates as {{lists: mine.tsv}}");
    specs.push_back(
        {.label = name.empty() ? file.name : name,
         .lists = ListsSpec{(file.path / expand_home(file.name)).lexically_normal(), given.get<std::string>("encoding"),
                            given.get<std::string>("missing") == "empty", columns}});
  }
  return specs;
}

/// An inner list is a chain.
template <typename Interface>
std::vector<Chain> parse_chain(const Node& item, const Registry<Interface>& registry) {
  std::vector<Chain> chains(1);
  for (const Node& link : item.alternatives(registry.kind)) {
    const std::vector<Choice> choices = parse_choice(link, registry);
    check_grid_size(static_cast<double>(chains.size() * choices.size()), link.location);
    std::vector<Chain> extended;
    for (const Chain& chain : chains) {
      for (const Choice& choice : choices) {
        Chain& longer = extended.emplace_back(chain);
        longer.label = chain.links.empty() ? choice.label : chain.label + '+' + choice.label;
        longer.links.push_back(choice);
      }
    }
    chains = std::move(extended);
  }
  return chains;
}

std::vector<std::size_t> parse_candidates_item(const Node& item) {
  const std::size_t count =
      parse_number<std::size_t>(item.whole_text.empty() ? item.scalar("candidates") : item.whole_text).value_or(0);
  if (count < 1 || count > max_candidates) {
    throw Error(item.location, "candidates must be a whole number from 1 to {}, not '{}'", max_candidates, item.text);
  }
  return {count};
}

}  // namespace

DatasetFormat::Layout layout_named(const std::string& name) {
  if (name == "benchls") return DatasetFormat::Layout::benchls;
  return name == "cental" ? DatasetFormat::Layout::cental : DatasetFormat::Layout::tsar;
}

DatasetSpec dataset_named(const Resource& written, const std::string& language) {
  const std::string name = in_language(written.name, language);
  const auto path = (written.path / expand_home(name)).lexically_normal();
  std::error_code unreadable;
  if (!is_regular_file(path, unreadable) && std::ranges::count(dataset_names(), name) > 0)
    return named_dataset({.kind = Node::Kind::scalar, .text = name});
  DatasetFormat format{language};
  if (!written.encoding.empty()) format.encoding = written.encoding;
  if (const auto& columns = written.columns; columns.size() > 2)
    format.columns = {.sentence = columns[0], .target = columns[1], .words = {columns.begin() + 2, columns.end()}};
  return {fmt::format("{} ({})", name, language), path, format};
}

ModelSpec model_named(const Resource& written) {
  const auto folder = (written.path / expand_home(written.name)).lexically_normal();
  std::error_code unreadable;
  return {written.name, std::filesystem::is_directory(folder, unreadable) ? std::nullopt : HubName::parse(written.name),
          folder};
}

const std::vector<ParameterSpec>& dataset_parameters() {
  static const std::vector<ParameterSpec> specs{
      {"path", Resource{}, "Rows of a sentence, its target, and any gold words."},
      {.name = "language",
       .default_value = std::string(),
       .help = "A code such as en, es or pt.",
       .check_text = [](const std::string& text) { language_code(text); }},
      {"name", std::string(), "The name that tables show instead of the path."},
      {"format", std::string("tsar"), "How the gold is written.", {"tsar", "benchls", "cental"}},
      {"scoring",
       std::string("auto"),
       "Whose rule scores it. auto means MLSP's for MLSP's datasets, and otherwise TSAR's.",
       {"auto", "tsar", "mlsp"}},
      {"encoding", std::string("utf-8"), "The file's encoding, such as windows-1252."},
      {"columns", std::string(), "Which column holds what, as in {sentence: 3, target: 4, words: 6-}."},
  };
  return specs;
}

const std::vector<ParameterSpec>& lists_parameters() {
  static const std::vector<ParameterSpec> specs{
      {"lists", Resource{}, "Rows of a sentence, its target, and its candidates with the best first."},
      {"name", std::string(), "The name that tables show instead of the path."},
      {"missing",
       std::string("error"),
       "Whether an instance without a row fails the cell, or gets an empty list.",
       {"error", "empty"}},
      {"encoding", std::string("utf-8"), "The file's encoding, such as windows-1252."},
      {"columns", std::string(), "Which column holds what, as in {sentence: 3, target: 4, words: 6-}."},
  };
  return specs;
}

std::vector<std::string> precision_names() {
  return {full_precision, "tf32", "bf16", "fp16", "int8"};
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

std::vector<Chain> parse_filters(const Node& axis) {
  return parse_each(axis, "filter", [](const Node& item) { return parse_chain(item, filters()); });
}

std::vector<Chain> parse_rankers(const Node& axis) {
  return parse_each(axis, "ranker", [](const Node& item) { return parse_chain(item, rankers()); });
}

std::vector<Choice> parse_features(const Node& value) {
  return parse_each(value, "feature", [](const Node& item) { return parse_choice(item, features()); });
}

std::vector<std::size_t> parse_candidates(const Node& axis) {
  return parse_each(axis, "candidates", parse_candidates_item);
}

std::vector<std::string> parse_precisions(const Node& axis) {
  return parse_each(axis, "precision", [](const Node& item) {
    const std::vector<std::string> known = precision_names();
    const std::string name = lowercase(item.scalar("precision"));
    if (std::ranges::count(known, name) == 0)
      throw Error(item.location, "{}", unknown_name("precision", item.text, known));
    return std::vector{name};
  });
}

std::vector<Metric> parse_metric_list(const Node& list) {
  std::vector<Metric> metrics;
  for (const Node& item : list.alternatives("metrics")) {
    const std::string& names = item.scalar("a metric");
    try {
      std::ranges::move(parse_metrics(names), std::back_inserter(metrics));
    } catch (const Error& error) {
      throw Error(item.location, "{}", error.what());
    }
  }
  return metrics;
}

}  // namespace lexgrid
