#include "strategies/registries.h"

namespace lexgrid {

// Each is defined in its method's own file.
Component<ContextStrategy> none_context(), copy_context(), sentence_pair_context(), query_expansion_context(),
    paraphrase_context(), injection_context(), lsbert_context(), template_context();
Component<Generator> lexicon_generator(), thesaurus_generator(), neighbours_generator(), chat_generator(),
    program_generator();
Component<Filter> whole_words_filter(), single_words_filter(), cental_filter(), lowercase_filter(), none_filter(),
    inflect_filter(), grammatical_filter(), known_filter(), other_lemmas_filter(), other_stems_filter(),
    common_filter(), with_vector_filter(), first_filter(), no_antonyms_filter(), in_dictionary_filter(),
    not_in_sentence_filter();
Component<Ranker> model_order_ranker(), frequency_ranker(), vote_ranker(), ranking_ranker(),
    cross_lingual_ranking_ranker(), vote_with_ties_ranker(), rcml_ranker(), lsbert_ranker(), reciprocal_rank_ranker(),
    borda_ranker(), learned_ranker(), program_ranker();

namespace {

struct Registries {
  Registry<ContextStrategy> contexts{
      "context",
      {none_context(), copy_context(), sentence_pair_context(), query_expansion_context(), paraphrase_context(),
       injection_context(), lsbert_context(), template_context()}};
  Registry<Generator> generators{
      "generator",
      {lexicon_generator(), thesaurus_generator(), neighbours_generator(), chat_generator(), program_generator()}};
  Registry<Filter> filters{"filter",
                           {whole_words_filter(), single_words_filter(), cental_filter(), lowercase_filter(),
                            inflect_filter(), grammatical_filter(), known_filter(), other_lemmas_filter(),
                            other_stems_filter(), common_filter(), with_vector_filter(), no_antonyms_filter(),
                            in_dictionary_filter(), not_in_sentence_filter(), first_filter(), none_filter()}};
  Registry<Ranker> rankers{"ranker",
                           {model_order_ranker(), frequency_ranker(), vote_ranker(), ranking_ranker(),
                            cross_lingual_ranking_ranker(), vote_with_ties_ranker(), rcml_ranker(), lsbert_ranker(),
                            reciprocal_rank_ranker(), borda_ranker(), learned_ranker(), program_ranker()}};
};

Registries& all() {
  static Registries registries;
  return registries;
}

template <typename Interface>
void add_to(Registry<Interface>& registry, Component<Interface> component) {
  if (std::ranges::count(registry.components, component.name, &ComponentInfo::name) > 0)
    throw Error("there is a {} named '{}' already", registry.kind, component.name);
  registry.components.push_back(std::move(component));
}

}  // namespace

const Registry<ContextStrategy>& contexts() {
  return all().contexts;
}

const Registry<Generator>& generators() {
  return all().generators;
}

const Registry<Filter>& filters() {
  return all().filters;
}

const Registry<Ranker>& rankers() {
  return all().rankers;
}

void add_component(Component<ContextStrategy> context) {
  add_to(all().contexts, std::move(context));
}

void add_component(Component<Generator> generator) {
  add_to(all().generators, std::move(generator));
}

void add_component(Component<Filter> filter) {
  add_to(all().filters, std::move(filter));
}

void add_component(Component<Ranker> ranker) {
  add_to(all().rankers, std::move(ranker));
}

}  // namespace lexgrid
