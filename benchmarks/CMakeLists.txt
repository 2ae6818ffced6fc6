find_package(benchmark CONFIG REQUIRED)

add_executable(lexgrid_benchmarks EXCLUDE_FROM_ALL stages_benchmark.cpp neighbours_benchmark.cpp results_benchmark.cpp
  sweep_benchmark.cpp)
target_link_libraries(lexgrid_benchmarks PRIVATE lexgrid::harness fasttext_whole
  benchmark::benchmark_main nlohmann_json::nlohmann_json SQLiteCpp)
