lexgrid_library(strategies
  SOURCES registries.cpp
          context/copy.cpp context/neighbours_file.cpp context/none.cpp context/paraphrase.cpp
          context/query_expansion.cpp context/sentence_pair.cpp
          features/character_ngrams.cpp features/pairwise_classifier.cpp features/word_frequencies.cpp
          filters/cental.cpp filters/first.cpp filters/inflect.cpp filters/lowercase.cpp filters/none.cpp
          filters/whole_words.cpp
          morphology/dela.cpp morphology/dela_automaton.cpp morphology/dela_text.cpp morphology/forms.cpp
          morphology/inflector.cpp morphology/slot_tagger.cpp
          ranking/frequency.cpp ranking/model_order.cpp ranking/ranking.cpp ranking/vote.cpp ranking/vote_with_ties.cpp
  PUBLIC lexgrid::core lexgrid::models
  PRIVATE nlohmann_json::nlohmann_json)
