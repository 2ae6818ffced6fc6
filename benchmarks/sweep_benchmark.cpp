#include <random>
#include <ranges>

#include <benchmark/benchmark.h>
#include <fmt/ranges.h>

#include "core/io/files.h"
#include "core/io/process.h"
#include "core/text.h"

// The whole program on large grids. The argument is the number of cells.
namespace lexgrid {
namespace {

namespace fs = std::filesystem;

/// 373 made-up instances with 20 stored candidates each, and a list of their frequencies.
class Sweep {
 public:
  Sweep() {
    std::mt19937 engine(1);  // NOLINT(bugprone-random-generator-seed)
    const auto words = [&] {
      std::string text;
      for (int word = 0; word < 20; ++word)
        text += fmt::format("\tword{:c}{:c}", 'a' + engine() % 8, 'a' + engine() % 8);
      return text;
    };
    std::string data;
    std::string lists;
    std::string counts;
    for (int row = 0; row < 373; ++row) {
      data += fmt::format("Hall {} is vast.\tvast{}\n", row, words());
      lists += fmt::format("Hall {} is vast.\tvast{}\n", row, words());
    }
    for (int word = 0; word < 64; ++word)
      counts += fmt::format("word{:c}{:c} {}\n", 'a' + word / 8, 'a' + word % 8, 1 + engine() % 999);
    write_atomically(folder_ / "data.tsv", data);
    write_atomically(folder_ / "lists.tsv", lists);
    write_atomically(folder_ / "counts.txt", counts);
  }

  ~Sweep() { fs::remove_all(folder_); }

  /// Adds the peak memory to the counters.
  void run(benchmark::State& state, const std::string& axes, const std::vector<std::string>& more) const {
    write_atomically(folder_ / "e.yaml",
                     "grid:\n  dataset: {path: data.tsv, language: en}\n  model: {lists: lists.tsv}\n" + axes);
    std::vector<std::string> arguments{"run", folder_ / "e.yaml", "--db", folder_ / "runs.db", "--profile"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    while (state.KeepRunning()) {
      fs::remove(folder_ / "runs.db");
      const Exit exit =
          run_program(fs::read_symlink("/proc/self/exe").replace_filename("lexgrid"), arguments).value_or(Exit{1});
      if (exit.status != 0) throw std::runtime_error(exit.errors);
      const std::string_view whole = std::string_view(exit.errors).substr(0, exit.errors.find("the whole command"));
      state.counters["peak_MB"] = parse_number<double>(split_at_spaces(whole).back()).value_or(0);
    }
  }

 private:
  fs::path folder_ = fs::temp_directory_path() / fmt::format("lexgrid-benchmark-{:08x}", std::random_device{}());
};

/// A ranker for each cell.
std::string searched(std::int64_t cells) {
  return fmt::format("  ranker: {{reciprocal_rank: {{k: {{range: [1, 1000000]}}}}}}\nsearch: {{budget: {}}}\n", cells);
}

/// A thousand rankers, crossed with numbers of candidates.
std::string listed(std::int64_t cells) {
  return fmt::format("  ranker: {{reciprocal_rank: {{k: [{}]}}}}\n  candidates: [{}]\n",
                     fmt::join(std::views::iota(0, 1000), ", "),
                     fmt::join(std::views::iota(1, static_cast<int>(cells / 1000) + 1), ", "));
}

void planning(benchmark::State& state, std::string (*axes)(std::int64_t)) {
  Sweep().run(state, axes(state.range(0)), {"--dry-run"});
}

void scoring_and_storing(benchmark::State& state) {
  Sweep().run(state, searched(state.range(0)), {});
}

BENCHMARK_CAPTURE(planning, grid, listed)
    ->Arg(10'000)
    ->Arg(100'000)
    ->Iterations(3)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(planning, search, searched)
    ->Arg(10'000)
    ->Arg(100'000)
    ->Iterations(3)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(scoring_and_storing)->Arg(100)->Arg(1000)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lexgrid
