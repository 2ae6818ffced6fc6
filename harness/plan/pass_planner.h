#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "harness/plan/plan.h"

namespace lexgrid {

/// Turns whatever a grid names under `model` into a Pass. Nothing after it tells the kinds of generator apart.
class PassPlanner {
 public:
  PassPlanner(Inputs& inputs, Reporter& reporter, std::vector<Pass>& passes)
      : inputs_(inputs), reporter_(reporter), passes_(passes) {}

  /// Returns the place of the pass, which is added unless an earlier cell has asked for the same. `step` is that of
  /// the component, or else of the model's context.
  std::size_t add(const ModelSpec& model, const std::shared_ptr<const Step>& step, const CellSpec& spec,
                  const std::shared_ptr<const DatasetInput>& dataset);

 private:
  std::size_t find_or_add(const ModelSpec& model, Pass pass, const CellSpec& spec);
  void use_network(const ModelSpec& model, const std::string& precision, Pass& pass);
  void use_masked_model(const std::string& precision, Pass& pass);
  void use_lists(const ListsInput& lists, Pass& pass);

  Inputs& inputs_;
  Reporter& reporter_;
  std::vector<Pass>& passes_;
  std::map<std::string, std::size_t> places_by_key_;
  /// The many cells of a sweep ask for few passes.
  std::map<std::tuple<const Step*, const DatasetInput*, std::string, std::string>, std::size_t> places_by_request_;
  /// The digests of models, each with a language that it has been checked for.
  std::set<std::pair<std::string, std::string>> checked_languages_;
};

}  // namespace lexgrid
