#include "strategies/registries.h"

namespace lexgrid {

// Each is defined in its method's own file.
Component<ContextStrategy> none_context(), copy_context(), sentence_pair_context(), query_expansion_context(),
    paraphrase_context(), injection_context(), lsbert_context();
Component<Filter> whole_words_filter(), cental_filter(), lowercase_filter(), none_filter(), inflect_filter(),
    grammatical_filter(), known_filter(), other_lemmas_filter(), other_stems_filter(), common_filter(),
    with_vector_filter(), first_filter();
Component<Ranker> model_order_ranker(), frequency_ranker(), vote_ranker(), ranking_ranker(),
    cross_lingual_ranking_ranker(), vote_with_ties_ranker(), rcml_ranker(), lsbert_ranker();

const Registry<ContextStrategy>& contexts() {
  static const Registry<ContextStrategy> registry{
      "context",
      {none_context(), copy_context(), sentence_pair_context(), query_expansion_context(), paraphrase_context(),
       injection_context(), lsbert_context()}};
  return registry;
}

const Registry<Filter>& filters() {
  static const Registry<Filter> registry{
      "filter",
      {whole_words_filter(), cental_filter(), lowercase_filter(), inflect_filter(), grammatical_filter(),
       known_filter(), other_lemmas_filter(), other_stems_filter(), common_filter(), with_vector_filter(),
       first_filter(), none_filter()}};
  return registry;
}

const Registry<Ranker>& rankers() {
  static const Registry<Ranker> registry{
      "ranker",
      {model_order_ranker(), frequency_ranker(), vote_ranker(), ranking_ranker(), cross_lingual_ranking_ranker(),
       vote_with_ties_ranker(), rcml_ranker(), lsbert_ranker()}};
  return registry;
}

}  // namespace lexgrid
