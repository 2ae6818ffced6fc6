lexgrid_library(datasets
  SOURCES catalogue.cpp dataset.cpp delimited.cpp gold.cpp header.cpp rows.cpp submission.cpp target.cpp word_cells.cpp
  PUBLIC lexgrid::core)
lexgrid_embed(lexgrid_datasets sample_text sample_en.tsv)
