#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "harness/config/experiment.h"
#include "harness/plan/inputs.h"

namespace lexgrid {

/// A component ready to be built: each Resource among its parameters has its path and its digest.
struct Step {
  std::string key;
  std::string label;
  const ComponentInfo* component = nullptr;
  Parameters parameters;
  /// By parameter, those that are in use.
  std::map<std::string, std::shared_ptr<const Input>> resources;
  /// Such as "B for A", its trainers' too.
  std::set<std::string> stand_ins;
  /// Where the experiment asks for it.
  Location location;
  /// Why it cannot work in this language, if it cannot.
  std::string problem;
  /// Whether one of its resources is a model that it runs, and in which precision.
  bool runs_network = false;
  std::string precision = full_precision;
  /// Whether it has a problem, or one of its inputs is not ready.
  bool is_troubled = false;
  /// For a ranker that learns: all that was read to plan its training, even where that failed.
  std::vector<const Input*> consulted;
};

/// Among the resources of a ranker that learns.
inline constexpr const char* learned_trees = "learned trees";

/// The step's resources, each after those that it is trained from.
std::vector<const Input*> inputs_of(const Step& step);

/// Resolves the resources of components, through stand-ins and trainers.
class StepPlanner {
 public:
  StepPlanner(Inputs& inputs, StandIns stand_ins) : inputs_(inputs), stand_ins_(std::move(stand_ins)) {}

  /// The choice must outlive the planner.
  std::shared_ptr<const Step> step(const Choice& choice, const std::string& language, const std::string& precision);
  /// The file that a trainer makes with these parameters.
  std::shared_ptr<const Input> trained(const ComponentInfo& trainer, const Parameters& parameters,
                                       const std::string& language);
  /// The model, or its stand-in, which is then added to `used`.
  ModelSpec model(const ModelSpec& asked, std::set<std::string>& used) const;

 private:
  /// A step with its resources and no key, and the parameters that it was made from, which keep their recipes alive.
  struct Resolved {
    Step step;
    Parameters asked;
  };

  const Step& resolved(const ComponentInfo& component, const Parameters& parameters, const std::string& language);
  Step make_step(const ComponentInfo& component, const Parameters& parameters, const std::string& language,
                 const std::string& precision);
  std::shared_ptr<const Input> resolve(Step& step, const Parameters& asked, const ParameterSpec& spec,
                                       const std::string& language);
  Resource replaced(const Resource& asked, std::set<std::string>& used) const;

  Inputs& inputs_;
  StandIns stand_ins_;
  /// By language and precision.
  std::map<std::pair<std::string, std::string>, std::unordered_map<const Choice*, std::shared_ptr<const Step>>> steps_;
  /// The steps of a sweep mostly ask for the same resources.
  std::unordered_map<std::string, Resolved> resolved_;
};

}  // namespace lexgrid
