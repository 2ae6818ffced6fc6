lexgrid_library(results
  SOURCES analysis.cpp database.cpp encoding.cpp explanation.cpp reproduction.cpp run_reader.cpp run_writer.cpp
          score_table.cpp text_table.cpp
  PUBLIC lexgrid::core lexgrid::datasets lexgrid::metrics
  PRIVATE nlohmann_json::nlohmann_json SQLiteCpp)
lexgrid_embed(lexgrid_results schema_text schema.sql)
