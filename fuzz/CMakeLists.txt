# The parsers' own sources are compiled again, since they need libFuzzer's instruments and nothing else does.
set(parsers
  core/cache/digest.cpp core/io/files.cpp core/instance.cpp core/language.cpp core/io/large_file.cpp core/io/packed_file.cpp
  core/suggest.cpp core/text.cpp core/io/text_file.cpp core/io/zip_archive.cpp
  core/io/rows/cell_kinds.cpp core/io/rows/columns.cpp core/io/rows/delimited.cpp core/io/rows/headed_columns.cpp
  core/io/rows/headings.cpp core/io/rows/json_lines.cpp core/io/rows/rows.cpp core/io/rows/table.cpp core/io/rows/unheaded_columns.cpp
  core/io/rows/workbook.cpp
  datasets/dataset.cpp datasets/gold.cpp datasets/near_spellings.cpp datasets/published.cpp datasets/rankings.cpp
  datasets/repeats.cpp datasets/target.cpp datasets/word_cells.cpp
  models/checkpoints/pickle.cpp models/checkpoints/safetensors.cpp models/checkpoints/state_dictionary.cpp
  models/checkpoints/torch_checkpoint.cpp
  lexicon/thesaurus.cpp
  lexicon/dela.cpp lexicon/dela_automaton.cpp lexicon/dela_text.cpp)
list(TRANSFORM parsers PREPEND "${PROJECT_SOURCE_DIR}/")

add_executable(lexgrid_fuzz EXCLUDE_FROM_ALL parsers.cpp)
target_include_directories(lexgrid_fuzz PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(lexgrid_fuzz PRIVATE
  Boost::iostreams fmt::fmt ICU::uc libzip::zip nlohmann_json::nlohmann_json OpenSSL::Crypto pugixml::pugixml)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_sources(lexgrid_fuzz PRIVATE ${parsers})
  target_compile_options(lexgrid_fuzz PRIVATE ${sanitizers} -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS)
  target_link_options(lexgrid_fuzz PRIVATE ${sanitizers})
endif()
