lexgrid_library(core
  SOURCES candidate.cpp digest.cpp download.cpp environment.cpp files.cpp http.cpp instance.cpp parameters.cpp
          process.cpp suggest.cpp text.cpp text_file.cpp
  PUBLIC fmt::fmt
  PRIVATE Boost::iostreams Boost::process cpr::cpr ICU::uc OpenSSL::Crypto)
