lexgrid_library(strategies
  SOURCES registries.cpp
          context/copy.cpp context/injection.cpp context/lsbert.cpp context/neighbours_file.cpp context/none.cpp
          context/paraphrase.cpp context/query_expansion.cpp context/sentence_pair.cpp
          features/cefr_levels.cpp features/character_ngrams.cpp features/meaning.cpp features/pairwise_classifier.cpp
          features/paraphrase_pairs.cpp features/similarity.cpp features/window_loss.cpp features/word_frequencies.cpp
          filters/cental.cpp filters/common.cpp filters/first.cpp filters/grammatical.cpp filters/inflect.cpp
          filters/known.cpp filters/lowercase.cpp filters/none.cpp filters/other_lemmas.cpp filters/other_stems.cpp
          filters/whole_words.cpp filters/with_vector.cpp
          morphology/dela.cpp morphology/dela_automaton.cpp morphology/dela_text.cpp morphology/forms.cpp
          morphology/inflector.cpp morphology/slot_tagger.cpp
          ranking/frequency.cpp ranking/lsbert.cpp ranking/model_order.cpp ranking/ranking.cpp ranking/rcml.cpp
          ranking/vote.cpp ranking/vote_with_ties.cpp
  PUBLIC lexgrid::core lexgrid::models
  PRIVATE nlohmann_json::nlohmann_json snowball)
