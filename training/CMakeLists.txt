lexgrid_library(training
  SOURCES cefr.cpp char_ngrams.cpp level_examples.cpp pairwise_classifier.cpp ranking_trees.cpp tagger.cpp trainers.cpp
  PUBLIC lexgrid::core lexgrid::datasets lexgrid::metrics lexgrid::models lexgrid::strategies
  PRIVATE Boost::headers ICU::uc)
