lexgrid_library(core
  SOURCES candidate.cpp digest.cpp download.cpp environment.cpp files.cpp http.cpp instance.cpp large_file.cpp memo.cpp
          parameters.cpp process.cpp suggest.cpp text.cpp text_file.cpp trace.cpp vocabulary.cpp yaml.cpp
          rows/delimited.cpp rows/header.cpp rows/json_lines.cpp rows/rows.cpp
  PUBLIC fmt::fmt
  PRIVATE Boost::iostreams Boost::process cpr::cpr ICU::uc nlohmann_json::nlohmann_json
          OpenSSL::Crypto Threads::Threads yaml-cpp::yaml-cpp ZLIB::ZLIB)
