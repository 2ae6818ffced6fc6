lexgrid_library(core
  SOURCES address.cpp candidate.cpp digest.cpp download.cpp environment.cpp files.cpp http.cpp instance.cpp language.cpp
          large_file.cpp memo.cpp packed_file.cpp parameters.cpp process.cpp suggest.cpp text.cpp text_file.cpp trace.cpp
          vocabulary.cpp yaml.cpp zip_archive.cpp
          rows/cell_kinds.cpp rows/columns.cpp rows/delimited.cpp rows/headed_columns.cpp rows/headings.cpp
          rows/json_lines.cpp rows/rows.cpp rows/table.cpp rows/unheaded_columns.cpp rows/workbook.cpp
  PUBLIC fmt::fmt
  PRIVATE Boost::iostreams Boost::process cpr::cpr ICU::uc libzip::zip nlohmann_json::nlohmann_json
          OpenSSL::Crypto pugixml::pugixml Threads::Threads yaml-cpp::yaml-cpp)
