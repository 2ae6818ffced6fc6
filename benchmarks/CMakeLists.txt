find_package(benchmark CONFIG REQUIRED)

add_executable(lexgrid_benchmarks EXCLUDE_FROM_ALL stages_benchmark.cpp)
target_link_libraries(lexgrid_benchmarks PRIVATE lexgrid::harness benchmark::benchmark_main nlohmann_json::nlohmann_json)
