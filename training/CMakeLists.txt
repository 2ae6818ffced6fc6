lexgrid_library(training
  FOLDERS .
  PUBLIC lexgrid::core lexgrid::datasets lexgrid::metrics lexgrid::models lexgrid::strategies
  PRIVATE Boost::headers ICU::uc)
