lexgrid_library(metrics
  FOLDERS .
  PUBLIC lexgrid::core lexgrid::datasets
  PRIVATE Boost::headers)
# The loops of the significance tests are worth vectorising.
set_source_files_properties(resampling.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
