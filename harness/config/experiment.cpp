#include "harness/config/experiment.h"

#include <algorithm>
#include <map>

#include "core/suggest.h"
#include "datasets/catalogue.h"
#include "harness/config/document.h"
#include "harness/config/exclusions.h"
#include "harness/config/grid_size.h"
#include "harness/config/named_features.h"
#include "harness/config/paired_grids.h"
#include "harness/config/paper.h"
#include "harness/config/search.h"

namespace lexgrid {
namespace {

using Pools = std::map<std::string, SourceSpec>;

template <typename Value>
using Shared = std::vector<std::shared_ptr<const Value>>;

/// The values that an axis had in the first grids. The trials of a search repeat most axes, and cells that share a
/// value also share all that is planned from it.
template <typename Value>
class ParsedAxis {
 public:
  /// `parse` must read no more of the grid than these keys.
  template <typename Parse>
  Shared<Value> values(const Node& grid, std::initializer_list<const char*> keys, const Parse& parse) {
    for (const Known& known : known_) {
      const auto is_same = [&](const char* key, const Node& axis) { return axis == written(grid, key); };
      if (std::ranges::equal(keys, known.axes, is_same)) return known.values;
    }
    Shared<Value> shared;
    for (Value& value : parse()) shared.push_back(std::make_shared<const Value>(std::move(value)));
    // Values drawn from a range never come again, and must not pile up.
    if (known_.size() == most_known) return shared;
    known_.push_back({.values = shared});
    for (const char* key : keys) known_.back().axes.push_back(written(grid, key));
    return shared;
  }

 private:
  static constexpr std::size_t most_known = 16;

  struct Known {
    std::vector<Node> axes;
    Shared<Value> values;
  };

  static const Node& written(const Node& grid, const char* key) {
    static const Node absent;
    const Node* axis = grid.find(key);
    return axis == nullptr ? absent : *axis;
  }

  std::vector<Known> known_;
};

/// The cells of the grids that have been added.
struct Expansion {
  const Pools& pools;
  std::vector<CellSpec> cells;
  ParsedAxis<DatasetSpec> datasets;
  ParsedAxis<SourceSpec> sources;
  ParsedAxis<std::string> precisions;
  ParsedAxis<std::size_t> counts;
  ParsedAxis<Chain> filters;
  ParsedAxis<Chain> rankers;
  ParsedAxis<Chain> post_filters;
};

Node axis_or(const Node& grid, const std::string& key, const char* fallback) {
  const Node* given = grid.find(key);
  return given != nullptr ? *given : Node{.kind = Node::Kind::scalar, .text = fallback};
}

std::vector<GeneratorSpec> parse_generators(const Node& grid) {
  const Node* model_axis = grid.find("model");
  if (model_axis == nullptr)
    throw Error(grid.location, "no model is named; add 'model: google-bert/bert-base-uncased', for example");
  const auto models = parse_models(*model_axis);
  const auto contexts = parse_contexts(axis_or(grid, "context", "copy"));
  check_grid_size(static_cast<double>(models.size() * contexts.size()), grid.location);
  std::vector<GeneratorSpec> generators;
  for (const ModelSpec& model : models) {
    if (model.lists || model.generator) {
      // It has no context, so it is one generator however many the grid has.
      generators.push_back({model, parse_contexts(axis_or({}, "context", "none")).front()});
      generators.back().context.label = model.lists ? lists_context : generator_context;
      continue;
    }
    for (const Choice& context : contexts) generators.push_back({model, context});
  }
  return generators;
}

SourceSpec parse_pool(const Node& pool) {
  SourceSpec source{pool_prefix + pool.key, pool_context, {}, true};

  for (const Node& member : pool.alternatives("the pool " + pool.key)) {
    member.entries("a pool's member", {"model", "context"});
    std::ranges::move(parse_generators(member), std::back_inserter(source.generators));
  }
  return source;
}

std::vector<SourceSpec> parse_sources(const Node& grid, const Pools& pools) {
  std::vector<SourceSpec> sources;
  const Node* pool_axis = grid.find("pool");
  if (pool_axis == nullptr || grid.find("model") != nullptr) {
    for (const GeneratorSpec& generator : parse_generators(grid)) {
      const std::string& name = generator.model.label;
      if (pools.contains(name)) throw Error(grid.find("model")->location, "'{0}' is a pool; write 'pool: {0}'", name);
      sources.push_back({name, generator.context.label, {generator}});
    }
  }
  if (pool_axis == nullptr) return sources;
  for (const Node& item : pool_axis->alternatives("pool")) {
    const auto pool = pools.find(item.scalar("pool"));
    if (pool == pools.end()) {
      std::vector<std::string> names;
      for (const auto& [name, source] : pools) names.push_back(name);
      throw Error(item.location, "{}", unknown_name("pool", item.text, names));
    }
    sources.push_back(pool->second);
  }
  return sources;
}

void add_cells(const Node& grid, Expansion& expansion) {
  std::vector<CellSpec>& cells = expansion.cells;
  const Node* dataset_axis = grid.find("dataset");
  if (dataset_axis == nullptr)
    throw Error(grid.location, "no dataset is named; add 'dataset: sample' under 'grid:', for example");
  const auto values = [&](auto& axis, const char* key, const char* fallback, auto parse) {
    const Node* given = grid.find(key);
    return axis.values(grid, {key},
                       [&] { return given != nullptr ? parse(*given) : parse(axis_or(grid, key, fallback)); });
  };
  const auto datasets = expansion.datasets.values(grid, {"dataset"}, [&] { return parse_datasets(*dataset_axis); });
  const auto sources = expansion.sources.values(grid, {"model", "context", "pool"},
                                                [&] { return parse_sources(grid, expansion.pools); });
  const auto precisions = values(expansion.precisions, "precision", full_precision, parse_precisions);
  const auto counts = values(expansion.counts, "candidates", "20", parse_candidates);
  const auto filters = values(expansion.filters, "filter", "whole_words", parse_filters);
  const auto rankers = values(expansion.rankers, "ranker", "model_order", parse_rankers);
  const auto post_filters = values(expansion.post_filters, "post_filter", "none", parse_filters);

  double size = 1;
  for (const std::size_t axis : {datasets.size(), sources.size(), counts.size(), filters.size(), rankers.size(),
                                 post_filters.size(), precisions.size()}) {
    size *= static_cast<double>(axis);
  }
  check_grid_size(static_cast<double>(cells.size()) + size, grid.location);
  const auto add_ranked = [&](const CellSpec& generated) {
    for (const auto& filter : filters) {
      for (const auto& ranker : rankers) {
        for (const auto& last : post_filters) {
          cells.push_back(
              {generated.dataset, generated.source, filter, ranker, last, generated.candidates, generated.precision});
        }
      }
    }
  };
  for (const auto& dataset : datasets) {
    for (const auto& source : sources) {
      for (const auto& precision : precisions) {
        for (const auto& count : counts)
          add_ranked({.dataset = dataset, .source = source, .candidates = *count, .precision = *precision});
      }
    }
  }
}

/// Even a value that every entry of `paired` replaces must be spelt right.
void check_names(const Node& grid) {
  for (const Node& axis : grid.children) {
    if (axis.key == "dataset") parse_datasets(axis);
    if (axis.key == "context") parse_contexts(axis);
    if (axis.key == "filter" || axis.key == "post_filter") parse_filters(axis);
    if (axis.key == "ranker") parse_rankers(axis);
    if (axis.key == "precision") parse_precisions(axis);
  }
}

/// `trial` holds `grid` and `paired`.
void add_trial(Node trial, double trials_left, Expansion& expansion) {
  const Node* shared = trial.find("paired") == nullptr ? nullptr : trial.find("grid");
  const Node replaced = shared == nullptr ? Node() : *shared;
  const std::vector<Node> grids = paired_grids(std::move(trial));
  double size = 0;
  for (const Node& grid : grids) {
    size += least_cells(grid);
    check_grid_size(static_cast<double>(expansion.cells.size()) + size * trials_left, grid.location);
  }
  check_names(replaced);
  for (const Node& grid : grids) add_cells(grid, expansion);
}

std::vector<CellSpec> expand(const Node& document, const Pools& pools) {
  const Search search(document);
  Expansion expansion{pools};
  for (const Node& extreme : search.extremes()) {
    add_trial(extreme, static_cast<double>(search.trials()), expansion);
    expansion.cells.clear();
  }
  for (std::size_t trial = 0; trial < search.trials(); ++trial)
    add_trial(search.trial(trial), trial == 0 ? static_cast<double>(search.trials()) : 1, expansion);
  return std::move(expansion.cells);
}

std::set<std::string> parse_chosen_on(const Node& document, const std::vector<CellSpec>& cells) {
  const Node* listed = document.find("chosen_on");
  if (listed == nullptr) return {};
  std::set<std::string> known;
  std::ranges::move(dataset_names(), std::inserter(known, known.end()));
  for (const CellSpec& cell : cells) known.insert(cell.dataset->label);
  std::set<std::string> labels;
  for (const Node& item : listed->alternatives("chosen_on")) {
    if (!known.contains(item.scalar("chosen_on")))
      throw Error(item.location, "{}", unknown_name("dataset", item.text, {known.begin(), known.end()}));
    labels.insert(item.text);
  }
  return labels;
}

StandIns parse_stand_ins(const Node& document) {
  StandIns stand_ins;
  if (const Node* listed = document.find("stand_ins")) {
    for (const Node& entry : listed->children) stand_ins[entry.key] = {entry.scalar("a stand-in"), entry.folder};
  }
  return stand_ins;
}

}  // namespace

Experiment load_experiment(const std::filesystem::path& path, const std::vector<std::string>& settings,
                           bool with_stand_ins) {
  return make_experiment({path, load_document(path, settings), !settings.empty(), with_stand_ins});
}

Experiment make_experiment(const ExperimentSource& source) {
  const auto& [path, document, has_settings, with_stand_ins] = source;
  const Node* metrics = document.find("metrics");
  Experiment experiment{experiment_name(document, path, with_stand_ins),
                        metrics == nullptr ? std::vector<Metric>() : parse_metric_list(*metrics)};
  if (StandIns stand_ins = parse_stand_ins(document); with_stand_ins) {
    if (stand_ins.empty()) throw Error("{} names no stand-ins; list them under 'stand_ins:'", path.string());
    experiment.stand_ins = std::move(stand_ins);
  }

  Pools pools;
  if (const Node* listed = document.find("pools")) {
    for (const Node& pool : listed->children) pools[pool.key] = parse_pool(pool);
  }
  experiment.cells = expand(document, pools);

  experiment.chosen_on = parse_chosen_on(document, experiment.cells);
  parse_paper(document, experiment.name);  // Only so that a mistake shows before the work.
  if (const Node* exclude = document.find("exclude")) {
    apply_exclusions(*exclude, document, experiment.cells);
    if (experiment.cells.empty()) throw Error(exclude->children.front().location, "the exclusions leave no cell");
  }
  give_features(document, experiment.cells);
  if (const Node* published = document.find("published")) {
    experiment.published = parse_published(*published, experiment.cells, has_settings);
  }
  if (const Node* slurm = document.find("slurm")) experiment.slurm = parse_slurm(*slurm);
  experiment.is_whole = !has_settings;
  return experiment;
}

}  // namespace lexgrid
