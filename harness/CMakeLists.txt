set(version_source "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
add_custom_target(lexgrid_version
  COMMAND "${CMAKE_COMMAND}" -D "SOURCE=${PROJECT_SOURCE_DIR}" -D "VERSION=${PROJECT_VERSION}"
          -D "OUTPUT=${version_source}" -P "${PROJECT_SOURCE_DIR}/cmake/write_version.cmake"
  BYPRODUCTS "${version_source}"
  COMMENT "Checking the version"
  VERBATIM)

lexgrid_library(harness
  FOLDERS cluster config plan present run
  PUBLIC lexgrid::core lexgrid::datasets lexgrid::metrics lexgrid::models lexgrid::results lexgrid::strategies
         lexgrid::training
  PRIVATE Boost::headers Threads::Threads nlohmann_json::nlohmann_json)
target_sources(lexgrid_harness PRIVATE "${version_source}")
lexgrid_embed(lexgrid_harness job_script_text cluster/job.sh.in)

lexgrid_library(cli
  FOLDERS cli cli/commands
  PUBLIC lexgrid::harness
  PRIVATE Boost::program_options nlohmann_json::nlohmann_json)
lexgrid_embed(lexgrid_cli starter_text cli/commands/starter.yaml)

add_executable(lexgrid main.cpp)
target_link_libraries(lexgrid PRIVATE lexgrid::cli)
