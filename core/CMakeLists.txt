lexgrid_library(core
  FOLDERS . cache io io/rows
  PUBLIC fmt::fmt
  PRIVATE Boost::iostreams Boost::process cpr::cpr ICU::uc libzip::zip nlohmann_json::nlohmann_json
          OpenSSL::Crypto pugixml::pugixml Threads::Threads yaml-cpp::yaml-cpp)
