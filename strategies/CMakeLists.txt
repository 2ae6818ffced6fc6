lexgrid_library(strategies
  FOLDERS . context features features/scorers filters generation outside ranking
  PUBLIC lexgrid::core lexgrid::lexicon lexgrid::models
  PRIVATE Boost::headers nlohmann_json::nlohmann_json snowball)
