#include <fmt/ranges.h>

#include "core/registry.h"
#include "core/text.h"
#include "strategies/ranking/learning_ranker.h"

namespace lexgrid {
namespace {

constexpr const char* usual_groups = "generators+frequency+spelling+form+thesaurus+word_similarity+sentence_similarity";

const std::vector<FeatureGroup>& groups() {
  static const std::vector all{generator_features(),
                               frequency_features(),
                               spelling_features(),
                               form_features(),
                               thesaurus_features(),
                               word_similarity_features(),
                               sentence_similarity_features(),
                               vector_features(),
                               grammar_features(),
                               meaning_features(),
                               level_features()};
  return all;
}

void check_groups(const std::string& text) {
  const std::vector<std::string> known = names_of(groups());
  for (const std::string& name : split_list(text, '+')) {
    if (std::ranges::count(known, name) == 0) throw Error("{}", unknown_name("group of features", name, known));
  }
}

bool is_used(const FeatureGroup& group, const Parameters& parameters) {
  const auto names = [&](const char* parameter) {
    return std::ranges::count(split_list(parameters.get<std::string>(parameter), '+'), group.name) > 0;
  };
  return names("features") && !names("without");
}

class Learned : public LearningRanker {
 public:
  Learned(const Parameters& parameters, Runtime& runtime) {
    for (const FeatureGroup& group : groups()) {
      if (is_used(group, parameters)) groups_.push_back(group.make(parameters, runtime));
    }
    if (groups_.empty()) throw Error("'without' leaves the ranker no features");
  }

  FeatureTable describe(const Pool& pool) const override {
    FeatureTable table(pool.words.size());
    for (const FeatureGroup::Add& add : groups_) add(pool, table);
    return table;
  }

 private:
  std::vector<FeatureGroup::Add> groups_;
};

void add_groups_parameters(std::vector<ParameterSpec>& specs) {
  for (const FeatureGroup& group : groups()) {
    for (const ParameterSpec& spec : group.parameters) {
      if (std::ranges::count(specs, spec.name, &ParameterSpec::name) > 0) continue;
      specs.emplace_back(spec).resource.needed = [name = spec.name](const Parameters& parameters) {
        return std::ranges::any_of(groups(), [&](const FeatureGroup& other) {
          return std::ranges::count(other.parameters, name, &ParameterSpec::name) > 0 && is_used(other, parameters);
        });
      };
    }
  }
}

}  // namespace

Component<Ranker> learned_ranker() {
  std::vector<ParameterSpec> parameters{
      {"train_on", std::string("lexmturk"),
       "Datasets of the catalogue or the grid, in any language, joined by +; or none."},
      {"train_file", Resource{}, "Gold of your own to train on too, in the dataset's language."},
      {"held_out", std::string(),
       "Datasets, joined by +, whose sentences are kept out of training as the cell's own are."},
      {"overlap", std::string("refuse"), "What to do about a training row with such a sentence.", {"refuse", "drop"}},
      {.name = "features",
       .default_value = std::string(usual_groups),
       .help = fmt::format("Groups joined by +, of {}.", fmt::join(names_of(groups()), ", ")),
       .check_text = check_groups},
      {.name = "without",
       .default_value = std::string(),
       .help = "Groups to leave out, for an ablation.",
       .check_text = check_groups},
      {.name = "trees", .default_value = 300, .help = "How many.", .least = 1, .most = 10'000},
      {.name = "depth", .default_value = 4, .help = "Of each.", .least = 1, .most = 16},
      {.name = "eta", .default_value = 0.05, .help = "The learning rate.", .least = 1e-4, .most = 1},
      {.name = "own_language",
       .default_value = 1.0,
       .help = "The weight of training rows in the dataset's language.",
       .least = 0.01,
       .most = 100},
      {.name = "folds",
       .default_value = 5,
       .help = "For the report's cross-validation, by target word. 0 for none.",
       .most = 20},
      {"seed", 1, "For the features that each split may choose from."}};
  add_groups_parameters(parameters);
  return declare<Ranker, Learned>({
      .name = "learned",
      .version = 1,
      .help =
          "LambdaMART over features of the pooled words, trained on what the cell's generators give for other data.",
      .parameters = parameters,
      .learns = true,
  });
}

}  // namespace lexgrid
