#include <algorithm>
#include <array>

#include "core/registry.h"
#include "core/text.h"
#include "models/boosted_trees.h"
#include "models/trained_file.h"
#include "strategies/ranking/ranker.h"
#include "strategies/ranking/tree_inputs.h"
#include "strategies/registries.h"

namespace lexgrid {
namespace {

constexpr const char* usual_features =
    "generators+frequency+spelling+form+thesaurus+word_similarity+sentence_similarity";

/// The features whose parameters may be written among the ranker's own. The list is closed, since every parameter is
/// in the ranker's key: any other feature is given its parameters under the experiment's `features`.
constexpr std::array features_with_parameters_here{
    "frequency", "form",    "thesaurus", "word_similarity", "sentence_similarity", "vectors",
    "grammar",   "meaning", "level"};

/// The registry's features come first and in its order, so that the trees do not depend on how they were listed.
std::vector<FeatureRequest> learned_features(const Parameters& parameters) {
  const std::vector<std::string> listed = split_list(parameters.get<std::string>("features"), '+');
  const std::vector<std::string> left_out = split_list(parameters.get<std::string>("without"), '+');
  std::vector<std::string> known = names_of(features().components);
  for (const std::string& name : listed) {
    if (std::ranges::count(known, name) == 0) known.push_back(name);
  }
  for (const std::string& name : left_out) {
    if (std::ranges::count(known, name) == 0) throw Error("{}", unknown_name("feature", name, known));
  }
  std::vector<FeatureRequest> requests;
  for (const std::string& name : known) {
    if (std::ranges::count(listed, name) > 0 && std::ranges::count(left_out, name) == 0) requests.push_back({name});
  }
  return requests;
}

class Learned : public ScoringRanker {
 public:
  explicit Learned(const Parameters& parameters)
      : trees_(TrainedFile::read(parameters.path(learned_trees), "learned").model) {}

 private:
  std::vector<double> scores(const FeatureTable& table) const override {
    const TreeInputs inputs(table);
    const std::vector<float> predicted = trees_.predict(inputs.rows, inputs.width());
    return {predicted.begin(), predicted.end()};
  }

  BoostedTrees trees_;
};

/// Whether a feature that is in use reads this parameter of the ranker.
bool is_read_by_a_feature(const std::string& parameter, const Parameters& parameters) {
  return std::ranges::any_of(learned_features(parameters), [&](const FeatureRequest& request) {
    const auto feature = std::ranges::find(features().components, request.name, &ComponentInfo::name);
    return feature != features().components.end() &&
           std::ranges::count(feature->parameters, parameter, &ParameterSpec::name) > 0;
  });
}

void add_feature_parameters(std::vector<ParameterSpec>& specs) {
  for (const char* feature : features_with_parameters_here) {
    for (const ParameterSpec& spec : features().at(feature).parameters) {
      const auto shared = std::ranges::find(specs, spec.name, &ParameterSpec::name);
      if (shared == specs.end()) {
        specs.emplace_back(spec).resource.needed = std::bind_front(is_read_by_a_feature, spec.name);
      } else {
        // A feature that cannot do without it is left out where the language lacks it.
        shared->resource.optional |= spec.resource.optional;
      }
    }
  }
}

}  // namespace

Component<Ranker> learned_ranker() {
  std::vector<ParameterSpec> parameters{
      {"train_on", std::string("lexmturk"),
       "The datasets to train on, joined by +, or none. They come from the catalogue or the grid, in any language."},
      {"train_file", Resource{}, "Gold of your own to train on too, in the dataset's language."},
      {"held_out", std::string(),
       "More datasets, joined by +, whose sentences must stay out of training. The cell's own always do."},
      {"overlap",
       std::string("refuse"),
       "Whether a training row with a held-out sentence fails the cell, or is dropped.",
       {"refuse", "drop"}},
      {"features", std::string(usual_features), "The features that it learns from, joined by +."},
      {"without", std::string(), "The features to leave out, for an ablation."},
      {.name = "trees", .default_value = 300, .help = "How many trees to fit.", .least = 1, .most = 10'000},
      {.name = "depth", .default_value = 4, .help = "The depth of each tree.", .least = 1, .most = 16},
      {.name = "eta", .default_value = 0.05, .help = "The learning rate.", .least = 1e-4, .most = 1},
      {.name = "own_language",
       .default_value = 1.0,
       .help = "The weight of training rows in the dataset's language.",
       .least = 0.01,
       .most = 100},
      {.name = "folds",
       .default_value = 5,
       .help = "The folds of the cross-validation that training reports. 0 skips it.",
       .most = 20},
      {"seed", 1, "The seed that draws the features from which each split may choose."}};
  add_feature_parameters(parameters);
  return declare<Ranker, Learned>({
      .name = "learned",
      .version = 1,
      .help = "Ranks by LambdaMART over features. It is trained on the words that the cell's generators give for other "
              "datasets.",
      .parameters = parameters,
      .features = learned_features,
      .trainer = "learned",
  });
}

}  // namespace lexgrid
