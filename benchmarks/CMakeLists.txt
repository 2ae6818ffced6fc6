find_package(benchmark CONFIG REQUIRED)

add_executable(lexgrid_benchmarks EXCLUDE_FROM_ALL stages_benchmark.cpp neighbours_benchmark.cpp results_benchmark.cpp
  main.cpp)
target_link_libraries(lexgrid_benchmarks PRIVATE lexgrid::harness fasttext_whole
  benchmark::benchmark nlohmann_json::nlohmann_json SQLiteCpp)
