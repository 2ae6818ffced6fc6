#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "harness/config/experiment.h"
#include "harness/plan/inputs.h"
#include "strategies/outside/function_calls.h"

namespace lexgrid {

/// A component ready to be built: each Resource among its parameters has its path and its digest.
struct Step {
  struct UsedFeature {
    FeatureRequest request;
    std::shared_ptr<const Step> step;
  };

  std::string key;
  std::string label;
  const ComponentInfo* component = nullptr;
  Parameters parameters;
  /// The resources that are in use, by the names of their parameters.
  std::map<std::string, std::shared_ptr<const Input>> resources;
  /// For a ranker or a filter, the features that it asks for.
  std::vector<UsedFeature> features;
  /// Such as "B for A", including those of its features and trainers.
  std::set<std::string> stand_ins;
  /// For each resource that a language lacks and that the step does without, a sentence that says so.
  std::map<std::string, std::string> lacks;
  /// Where the experiment asks for it.
  Location location;
  /// Why it cannot work, if that is no fault of an input.
  std::string problem;
  /// The inputs that could not be read.
  std::vector<const Input*> failed_inputs;
  /// The masked models that it or its features run over the sentences.
  std::vector<const Input*> masked_models;
  /// Whether it or one of its features runs a network, and in which precision.
  bool runs_network = false;
  std::string precision = full_precision;
  /// Whether it or one of its features needs the target's place in the sentence.
  bool needs_span = true;
};

using Steps = std::vector<std::shared_ptr<const Step>>;

/// The resources of the step and of its features, each after those that it is trained from.
std::vector<const Input*> inputs_of(const Step& step);

/// Returns the Python functions that the step and its features call.
std::vector<CallerFunction> functions_of(const Step& step);

/// Returns the file that a ranker is fitted with. It is null for any other step, and for a ranker in its own training.
inline std::shared_ptr<const Input> trees_of(const Step& ranker) {
  const auto found = ranker.resources.find(learned_trees);
  return found == ranker.resources.end() ? nullptr : found->second;
}

/// Resolves the resources and the features of components, through stand-ins and trainers.
class StepPlanner {
 public:
  /// Worked examples avoid the sentences of `scored`.
  StepPlanner(Inputs& inputs, StandIns stand_ins, std::vector<DatasetSpec> scored = {})
      : inputs_(inputs), stand_ins_(std::move(stand_ins)), scored_(std::move(scored)) {}

  /// The choice and the features must outlive the planner.
  std::shared_ptr<const Step> step(const Choice& choice, const std::string& language, const std::string& precision,
                                   const NamedFeatures& named = {});
  /// Likewise for a ranker that has a trainer. It does without the features whose resources any of `languages` lacks,
  /// since it must be given the same features in training as in use.
  std::shared_ptr<const Step> step_to_train(const Choice& ranker, const std::string& language,
                                            const std::set<std::string>& languages, const std::string& precision,
                                            const NamedFeatures& named);
  /// Returns the file that a trainer makes with these parameters.
  std::shared_ptr<const Input> trained(const ComponentInfo& trainer, const Parameters& parameters,
                                       const std::string& language);
  /// Returns the model, or else its stand-in, which is then added to `used`.
  ModelSpec model(const ModelSpec& asked, std::set<std::string>& used) const;

 private:
  /// A step with its resources and no key, and the parameters that it was made from, which keep their recipes alive.
  struct Resolved {
    Step step;
    Parameters asked;
  };

  /// A ranker less some features, and the sentences for Step::lacks.
  struct Reduced {
    Choice choice;
    std::map<std::string, std::string> lacks;
  };

  Reduced reduced(const Choice& ranker, const std::set<std::string>& languages, const NamedFeatures& named) const;
  /// Returns the first resource that the component needs and the language lacks, or empty text.
  std::string first_lacking(const ComponentInfo& component, const Parameters& parameters,
                            const std::string& language) const;
  Step planned(const Choice& choice, const std::string& language, const std::string& precision,
               const NamedFeatures& named);
  const Step& resolved(const ComponentInfo& component, const Parameters& parameters, const std::string& language);
  Step make_step(const ComponentInfo& component, const Parameters& parameters, const std::string& language,
                 const std::string& precision);
  void add_features(Step& owner, const Choice& choice, const std::string& language, const std::string& precision,
                    const NamedFeatures& named);
  const Choice& with_defaults(const ComponentInfo& feature);
  std::shared_ptr<const Input> resolve(Step& step, const Parameters& asked, const ParameterSpec& spec,
                                       const std::string& language);
  Resource replaced(const Resource& asked, std::set<std::string>& used) const;

  Inputs& inputs_;
  StandIns stand_ins_;
  std::vector<DatasetSpec> scored_;
  /// The step of each choice, by language and precision.
  std::map<std::pair<std::string, std::string>, std::unordered_map<const Choice*, std::shared_ptr<const Step>>> steps_;
  std::map<std::pair<const Choice*, std::set<std::string>>, Reduced> reduced_;
  /// The steps of a sweep mostly ask for the same resources.
  std::unordered_map<std::string, Resolved> resolved_;
  /// The built-in features that are used with their defaults, by name.
  NamedFeatures default_features_;
};

}  // namespace lexgrid
