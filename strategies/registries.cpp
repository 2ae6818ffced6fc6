#include "strategies/registries.h"

#include <algorithm>

// Each list names the functions that declare the methods of one kind. A function is defined in its method's own file.
// clang-format off
#define CONTEXTS \
  none_context(), copy_context(), sentence_pair_context(), query_expansion_context(), paraphrase_context(), \
  injection_context(), lexsubgen_context(), lsbert_context(), template_context()
#define GENERATORS \
  lexicon_generator(), thesaurus_generator(), neighbours_generator(), chat_generator(), program_generator(), \
  function_generator(), lspg_generator(), candidates_generator()
// The learned ranker's trees read features in this order, so a new one goes last.
#define FEATURES \
  generators_feature(), frequency_feature(), spelling_feature(), form_feature(), thesaurus_feature(), \
  word_similarity_feature(), sentence_similarity_feature(), vectors_feature(), grammar_feature(), \
  meaning_feature(), level_feature(), score_feature(), place_feature(), program_feature(), likelihood_feature(), \
  share_feature(), function_feature()
#define FILTERS \
  whole_words_filter(), single_words_filter(), cental_filter(), lowercase_filter(), inflect_filter(), \
  target_form_filter(), grammatical_filter(), known_filter(), other_lemmas_filter(), other_stems_filter(), \
  common_filter(), with_vector_filter(), no_antonyms_filter(), in_dictionary_filter(), not_in_sentence_filter(), \
  first_filter(), same_script_filter(), not_target_prefix_filter(), threshold_filter(), program_filter(), \
  function_filter(), none_filter()
#define RANKERS \
  model_order_ranker(), frequency_ranker(), vote_ranker(), ranking_ranker(), cross_lingual_ranking_ranker(), \
  vote_with_ties_ranker(), rcml_ranker(), lsbert_ranker(), reciprocal_rank_ranker(), borda_ranker(), \
  weighted_ranker(), learned_ranker(), program_ranker(), function_ranker()
// clang-format on

namespace lexgrid {

Component<ContextStrategy> CONTEXTS;
Component<Generator> GENERATORS;
Component<Feature> FEATURES;
Component<Filter> FILTERS;
Component<Ranker> RANKERS;

namespace {

template <typename Interface>
void add_to(Registry<Interface>& registry, Component<Interface> component) {
  if (std::ranges::count(registry.components, component.name, &ComponentInfo::name) > 0)
    throw Error("there is a {} named '{}' already", registry.kind, component.name);
  registry.components.push_back(std::move(component));
}

Component<Ranker> with_top(Component<Ranker> ranker) {
  if (std::ranges::count(ranker.parameters, "top", &ParameterSpec::name) == 0) {
    ranker.parameters.push_back({.name = "top",
                                 .default_value = 0,
                                 .help = "Reorder only this many of the first words. 0 reorders all.",
                                 .is_off_by_default = true});
  }
  return ranker;
}

Registry<ContextStrategy>& context_registry() {
  static Registry<ContextStrategy> registry{"context", {CONTEXTS}};
  return registry;
}

Registry<Generator>& generator_registry() {
  static Registry<Generator> registry{"generator", {GENERATORS}};
  return registry;
}

Registry<Feature>& feature_registry() {
  static Registry<Feature> registry{"feature", {FEATURES}};
  return registry;
}

Registry<Filter>& filter_registry() {
  static Registry<Filter> registry{"filter", {FILTERS}};
  return registry;
}

Registry<Ranker>& ranker_registry() {
  static Registry<Ranker> registry = [] {
    Registry<Ranker> made{"ranker", {RANKERS}};
    for (Component<Ranker>& ranker : made.components) ranker = with_top(ranker);
    return made;
  }();
  return registry;
}

}  // namespace

const Registry<ContextStrategy>& contexts() {
  return context_registry();
}

const Registry<Generator>& generators() {
  return generator_registry();
}

const Registry<Feature>& features() {
  return feature_registry();
}

const Registry<Filter>& filters() {
  return filter_registry();
}

const Registry<Ranker>& rankers() {
  return ranker_registry();
}

std::size_t top_of(const ComponentInfo& ranker, const Parameters& parameters) {
  const auto top = std::ranges::find(ranker.parameters, "top", &ParameterSpec::name);
  return top != ranker.parameters.end() && top->is_off_by_default ? parameters.count("top") : 0;
}

void add_component(Component<ContextStrategy> context) {
  add_to(context_registry(), std::move(context));
}

void add_component(Component<Generator> generator) {
  add_to(generator_registry(), std::move(generator));
}

void add_component(Component<Feature> feature) {
  add_to(feature_registry(), std::move(feature));
}

void add_component(Component<Filter> filter) {
  add_to(filter_registry(), std::move(filter));
}

void add_component(Component<Ranker> ranker) {
  add_to(ranker_registry(), with_top(std::move(ranker)));
}

}  // namespace lexgrid
