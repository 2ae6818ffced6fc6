lexgrid_library(metrics
  FOLDERS .
  PUBLIC lexgrid::core lexgrid::datasets)
