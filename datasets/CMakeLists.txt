lexgrid_library(datasets
  FOLDERS .
  PUBLIC lexgrid::core
  PRIVATE Boost::headers ICU::uc nlohmann_json::nlohmann_json)
lexgrid_embed(lexgrid_datasets sample_text sample_en.tsv)
lexgrid_embed(lexgrid_datasets gated_rows_text gated_rows.txt)
lexgrid_embed(lexgrid_datasets mlsp_trial_rows_text mlsp_trial_rows.txt)
