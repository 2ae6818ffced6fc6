lexgrid_library(strategies
  SOURCES outside_program.cpp program_sources.cpp registries.cpp
          context/copy.cpp context/injection.cpp context/lsbert.cpp context/neighbours_file.cpp context/none.cpp
          context/paraphrase.cpp context/query_expansion.cpp context/sentence_pair.cpp
          context/prompt_template.cpp context/template.cpp
          features/cefr_levels.cpp features/character_ngrams.cpp features/meaning.cpp features/pairwise_classifier.cpp
          features/paraphrase_pairs.cpp features/similarity.cpp features/window_loss.cpp features/word_counts.cpp features/word_frequencies.cpp
          features/embeddings.cpp features/thesaurus.cpp
          features/pool/dictionary_features.cpp features/pool/feature_table.cpp features/pool/generator_features.cpp
          features/pool/model_features.cpp features/pool/surface_features.cpp
          filters/cental.cpp filters/common.cpp filters/first.cpp filters/grammatical.cpp filters/inflect.cpp
          filters/known.cpp filters/lowercase.cpp filters/none.cpp filters/other_lemmas.cpp filters/other_stems.cpp
          filters/single_words.cpp filters/whole_words.cpp filters/with_vector.cpp
          filters/in_dictionary.cpp filters/no_antonyms.cpp
          filters/not_in_sentence.cpp
          generation/chat.cpp generation/chat_client.cpp generation/chat_prompts.cpp
          generation/chat_replies.cpp generation/lexicon.cpp generation/neighbours.cpp
          generation/program.cpp generation/thesaurus.cpp
          morphology/dela.cpp morphology/dela_automaton.cpp morphology/dela_text.cpp morphology/forms.cpp
          morphology/inflector.cpp morphology/readings.cpp morphology/slot_tagger.cpp
          ranking/frequency.cpp ranking/lsbert.cpp ranking/model_order.cpp ranking/ranking.cpp ranking/rcml.cpp
          ranking/vote.cpp ranking/vote_with_ties.cpp ranking/borda.cpp ranking/learned.cpp ranking/program.cpp
          ranking/reciprocal_rank.cpp
  PUBLIC lexgrid::core lexgrid::models
  PRIVATE Boost::headers nlohmann_json::nlohmann_json snowball)
