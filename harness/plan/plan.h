#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/cache/digest.h"
#include "core/proposal.h"
#include "harness/config/experiment.h"
#include "harness/plan/inputs.h"
#include "harness/plan/steps.h"
#include "results/store/records.h"

// Every key digests components' names and versions, resolved parameters, the precision and the contents of inputs.
// None depends on a name or a path.
namespace lexgrid {

/// One model over one dataset with one context. It never sees gold.
struct Pass {
  std::string key;
  /// For progress reports.
  std::string label;
  std::shared_ptr<const DatasetInput> dataset;
  std::shared_ptr<const Input> model;
  std::shared_ptr<const Step> context;
  /// The most that any of its cells takes. No part of the key, since fewer are only the first of more.
  std::size_t candidates = 0;
  /// Where `model` is a file of lists: they are the pass, unless there is a problem.
  bool is_given = false;
  std::shared_ptr<const Generation> given;
  std::size_t missing_rows = 0;
  std::string problem;
  std::string precision = full_precision;
  /// `context` is then a generator, and `model` only stands for it.
  bool is_generator = false;
  /// The key of all but its instances.
  std::string method;
};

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
  std::vector<std::shared_ptr<const Step>> filters;
  std::shared_ptr<const Step> ranker;
  std::vector<std::shared_ptr<const Step>> post_filters;
  /// Set where one of its inputs has failed.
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

/// The cell's dataset, models and resources.
std::vector<const Input*> inputs_of(const Plan& plan, const Cell& cell);

/// Whether all that the cell's key depends on is on this machine, including the datasets that its ranker holds out.
bool is_at_hand(const Plan& plan, const Cell& cell);

/// The same for passes that one loaded model serves.
inline std::string network_of(const Pass& pass) {
  return pass.model->digest + pass.precision;
}

/// The key of the lists that the cell's ranker is given.
KeyBuilder filtering_of(const Plan& plan, const Cell& cell);

/// Whether its filters or its ranker run a network.
bool ranks_with_networks(const Cell& cell);

/// Whether one of its filters or its ranker needs the target's place in the sentence.
bool needs_span(const Cell& cell);

Plan make_plan(const Experiment& experiment, const InputOptions& options, Reporter& reporter);

}  // namespace lexgrid
