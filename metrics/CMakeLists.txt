lexgrid_library(metrics
  SOURCES accuracy_at_top1.cpp average_precision.cpp judgement.cpp metric.cpp official_report.cpp oracle.cpp
          potential.cpp precision.cpp recall.cpp resampling.cpp
  PUBLIC lexgrid::core lexgrid::datasets)
