#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/io/yaml.h"
#include "core/registry.h"
#include "datasets/dataset.h"
#include "harness/config/sweep.h"
#include "metrics/metric.h"
#include "models/hub/hub.h"

// The values that one axis of a grid can take. Each has the label that tables show.
namespace lexgrid {

inline constexpr std::size_t max_candidates = 1000;

struct DatasetSpec {
  std::string label;
  /// Empty for the sample and the catalogue's datasets, whose name is the label.
  std::filesystem::path path;
  DatasetFormat format;
};

/// The dataset that a parameter names: a file in this language, or else one of the catalogue or the sample.
DatasetSpec dataset_named(const Resource& written, const std::string& language);

/// A file of candidate lists, which stands where a model does.
struct ListsSpec {
  std::filesystem::path path;
  std::string encoding;
  bool allows_missing = false;
  ColumnChoice columns;
};

/// The context label of a run whose words come from such a file.
inline constexpr const char* lists_context = "lists";

/// A component with a value for each parameter. The label names those that differ from their default.
struct Choice {
  std::string label;
  const ComponentInfo* component = nullptr;
  Parameters parameters;
  Location location;
  /// What tables and plots call it, if the user has given it a `name`. It is in no key and no label.
  std::string name;
  /// For a named feature that has several settings, the parameters in which they differ.
  std::vector<std::string> swept;
};

struct ModelSpec {
  std::string label;
  /// Empty for a model in a folder.
  std::optional<HubName> hub_name;
  std::filesystem::path folder;
  std::optional<ListsSpec> lists;
  /// Set for a generator, which takes no context.
  std::optional<Choice> generator;
};

/// A folder if there is one of that name, else a hub name if it can be one.
ModelSpec model_named(const Resource& written);

/// Filters or rankers that run one after another.
struct Chain {
  std::string label;
  std::vector<Choice> links;
};

/// The features that an experiment defines, by the names that its rankers and filters use.
using NamedFeatures = std::map<std::string, Choice>;

/// Returns the layout that a value of a dataset's `format` names.
DatasetFormat::Layout layout_named(const std::string& name);

/// The keys of `{path: my.tsv, language: es}`.
const std::vector<ParameterSpec>& dataset_parameters();

/// The keys of `{lists: mine.tsv}`.
const std::vector<ParameterSpec>& lists_parameters();

std::vector<std::string> precision_names();

// Each reads one value or a list of them, and expands every parameter that is given a list.
std::vector<DatasetSpec> parse_datasets(const Node& axis);
std::vector<ModelSpec> parse_models(const Node& axis);
std::vector<Choice> parse_contexts(const Node& axis);
std::vector<Chain> parse_filters(const Node& axis);
std::vector<Chain> parse_rankers(const Node& axis);
std::vector<Choice> parse_features(const Node& value);
std::vector<std::size_t> parse_candidates(const Node& axis);
std::vector<std::string> parse_precisions(const Node& axis);
std::vector<Metric> parse_metric_list(const Node& list);

}  // namespace lexgrid
