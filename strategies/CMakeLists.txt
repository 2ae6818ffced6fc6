lexgrid_library(strategies
  SOURCES registries.cpp
          context/copy.cpp context/none.cpp context/sentence_pair.cpp
          features/word_frequencies.cpp
          filters/cental.cpp filters/lowercase.cpp filters/none.cpp filters/whole_words.cpp
          ranking/frequency.cpp ranking/model_order.cpp ranking/vote.cpp
  PUBLIC lexgrid::core
  PRIVATE nlohmann_json::nlohmann_json)
