lexgrid_library(training
  SOURCES char_ngrams.cpp pairwise_classifier.cpp tagger.cpp trainers.cpp
  PUBLIC lexgrid::core lexgrid::datasets lexgrid::models lexgrid::strategies)
