#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/cache/digest.h"
#include "harness/config/experiment.h"
#include "harness/plan/inputs.h"
#include "harness/plan/steps.h"
#include "results/store/records.h"
#include "results/store/run_writer.h"
#include "strategies/generation/generator.h"

// Every key digests components' names and versions, resolved parameters, the precision and the contents of inputs.
// None depends on a path.
namespace lexgrid {

/// One generator over one dataset. It never sees gold.
struct Pass {
  std::string key;
  /// The key of all but its instances.
  std::string method;
  /// What progress reports call it, and what the profile calls its work.
  std::string label;
  std::string stage;
  std::shared_ptr<const DatasetInput> dataset;
  /// What the grid names under `model`: a network, a file of lists, or an input without files that stands for a
  /// component.
  std::shared_ptr<const Input> model;
  /// What the generator is made from and needs. For a network, the component and its parameters are the context's.
  Step generator;
  /// Call it once the generator's resources are trained.
  std::function<std::unique_ptr<Generator>(Runtime&)> make;
  /// The digests of the models and vectors that the generator holds while it proposes.
  std::vector<std::string> weights;
  /// Whether it runs a network when a feature asks it to score other words.
  bool scores_with_network = false;
  /// The most that any of its cells takes. It is no part of the key, since fewer are only the first of more.
  std::size_t candidates = 0;
  /// Whether proposing more takes the generator longer.
  bool pays_for_depth = false;
  /// False where the words are only read from a file, which takes neither the cache nor a job of its own.
  bool is_computed = true;
  /// The instances for which such a file has no row.
  std::size_t missing_rows = 0;
  /// False for a Python function without a version, whose words no later command may use.
  bool is_cacheable = true;
};

/// One point of the grid: a system over a dataset.
struct Cell {
  /// The identity of its run.
  std::string key;
  /// See GridPoint::contents.
  std::string contents;
  Labels labels;
  CellSpec spec;
  std::shared_ptr<const DatasetInput> dataset;
  /// Places in the plan's passes, one for each generator.
  std::vector<std::size_t> passes;
  /// Such as "FacebookAI/roberta-base, copy".
  std::vector<std::string> generator_labels;
  Steps filters;
  Steps rankers;
  Steps post_filters;
  /// The rows that its rankers learn from, and that its prompts may show. Null where there are none.
  std::shared_ptr<const TrainingRows> training_rows;
  /// All that was read to plan their training, even where that failed.
  std::vector<const Input*> training_inputs;
  /// Why it cannot run, if it cannot.
  std::optional<std::string> problem;
  bool chosen_on_its_data = false;
};

struct Plan {
  std::vector<Metric> metrics;
  StandIns stand_ins;
  std::vector<std::shared_ptr<const Input>> inputs;
  std::vector<Pass> passes;
  std::vector<Cell> cells;
  /// For each of the experiment's cells, its place here. Cells that are alike in every way have one.
  std::vector<std::size_t> cell_places;
  /// Every reason for which some cell cannot run, once.
  std::set<std::string> problems;
};

/// Returns the filters and rankers of a cell, which run after its generators.
std::vector<const Step*> links_of(const Cell& cell);

/// Returns those, and then its generators.
std::vector<const Step*> steps_of(const Plan& plan, const Cell& cell);

/// Returns the sentences of Step::lacks for all of them.
std::set<std::string> lacks_of(const Plan& plan, const Cell& cell);

/// Returns the cell's dataset, models and resources.
std::vector<const Input*> inputs_of(const Plan& plan, const Cell& cell);

/// Whether all that the cell's key depends on is on this machine, including the datasets that its rankers hold out.
bool is_at_hand(const Plan& plan, const Cell& cell);

/// Returns a text that is the same for the passes that one loaded model serves.
inline std::string network_of(const Pass& pass) {
  return pass.model->digest + pass.generator.precision;
}

/// Returns the key of the lists that the cell's first ranker is given.
KeyBuilder filtering_of(const Plan& plan, const Cell& cell);

/// Returns the FeatureValues::key for the feature at this place among those of the cell's last ranker.
std::string feature_values_key(const Plan& plan, const Cell& cell, std::size_t place, bool depends_on_pool);

/// Whether one of the cell's filters or rankers asks for features.
bool has_features(const Cell& cell);

/// Whether the cell may run a network after its passes are done.
bool ranks_with_networks(const Plan& plan, const Cell& cell);

/// Returns the digests of the models and other resources that the cell may load then.
std::set<std::string> weights_for_ranking(const Plan& plan, const Cell& cell);

/// Whether one of its filters, rankers or features needs the target's place in the sentence.
bool needs_span(const Cell& cell);

}  // namespace lexgrid
