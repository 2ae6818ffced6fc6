lexgrid_library(lexicon
  FOLDERS . vectors
  PUBLIC lexgrid::core lexgrid::models
  PRIVATE Boost::headers fasttext_reading)
