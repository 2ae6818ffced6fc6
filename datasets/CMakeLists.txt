lexgrid_library(datasets
  SOURCES catalogue.cpp catalogue_files.cpp dataset.cpp gold.cpp near_spellings.cpp overlap.cpp published.cpp rankings.cpp
          repeats.cpp submission.cpp target.cpp treebank.cpp word_cells.cpp word_levels.cpp wordnet.cpp
  PUBLIC lexgrid::core
  PRIVATE ICU::uc)
lexgrid_embed(lexgrid_datasets sample_text sample_en.tsv)
