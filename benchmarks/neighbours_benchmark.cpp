#include <chrono>
#include <fstream>
#include <numeric>
#include <random>
#include <sstream>

#include <benchmark/benchmark.h>
#include <fasttext.h>
#include <fmt/format.h>
#include <unistd.h>

#include "lexicon/vectors/neighbours.h"
#include "models/backend_loader.h"

// A dataset's neighbours in a random model of the shape of cc.en.300, beside fastText's own search. It writes 4.8 GB
// to the temporary folder, and fastText's side takes 8 GB of memory.
namespace lexgrid {
namespace {

constexpr std::int32_t words = 2'000'000;
constexpr std::int32_t width = 300;
constexpr std::size_t queries = 373;
constexpr std::int32_t neighbours = 5;

template <typename... Numbers>
void put(std::ostream& file, Numbers... numbers) {
  (file.write(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
}

/// Eight letters, and another word for each row.
std::string word_of(std::size_t row) {
  std::string word;
  for (std::size_t rest = row * 104'729; word.size() < 8; rest /= 26) word += static_cast<char>('a' + rest % 26);
  return word;
}

class RandomModel {
 public:
  RandomModel() {
    fasttext::Args arguments;
    arguments.dim = width;
    arguments.minn = arguments.maxn = 5;
    std::ofstream file(path_, std::ios::binary);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    put(file, std::int32_t{793712314}, std::int32_t{12});
    arguments.save(file);
    put(file, words, words, std::int32_t{0}, std::int64_t{words}, std::int64_t{-1});
    for (std::size_t row = 0; row < words; ++row) put(file << word_of(row), '\0', std::int64_t{1}, '\0');

    const std::int64_t rows = words + arguments.bucket;
    put(file, false, rows, std::int64_t{width});
    std::mt19937 engine(1);  // NOLINT(bugprone-random-generator-seed)
    for (std::int64_t row = 0; row < rows; ++row) {
      std::array<float, width> vector{};
      for (float& value : vector) value = static_cast<float>(engine()) / 0x1p32F - 0.5F;
      put(file, vector);
    }
    put(file, false, std::int64_t{0}, std::int64_t{width});  // Neither side uses the output matrix.
    matrix_megabytes_ = static_cast<double>(rows) * width * sizeof(float) / 1e6;
  }
  RandomModel(const RandomModel&) = delete;
  RandomModel& operator=(const RandomModel&) = delete;
  ~RandomModel() { ::unlink(path_.c_str()); }

  const std::filesystem::path& path() const { return path_; }
  double matrix_megabytes() const { return matrix_megabytes_; }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() / fmt::format("lexgrid-{}.bin", ::getpid());
  double matrix_megabytes_ = 0;
};

double peak_megabytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024 / 1e6;
}

template <typename Work>
double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void finding_neighbours(benchmark::State& state) {
  const RandomModel model;
  std::vector<NeighbourQuery> asked;
  asked.reserve(queries);
  for (std::size_t i = 0; i < queries; ++i) asked.push_back({word_of(i * 5000)});

  std::ofstream("/proc/self/clear_refs") << 5;  // Forgets the peak of earlier benchmarks.
  Reporter quiet;
  auto vectors = load_word_vectors(model.path(), quiet);
  load_backend();
  std::vector<std::vector<Neighbour>> found;
  const double ours = seconds_of([&] { found = nearest_words(*vectors, asked, neighbours); });
  state.counters["MB_beyond_the_matrix"] = peak_megabytes() - model.matrix_megabytes();
  vectors.reset();

  fasttext::FastText reference;
  reference.loadModel(model.path());
  reference.getNN("warm", 1);  // Its first call computes every word's vector, which is not timed.
  std::size_t equal = 0;
  const double theirs = seconds_of([&] {
    for (std::size_t i = 0; i < queries; ++i) {
      equal += std::ranges::equal(reference.getNN(asked[i].front(), neighbours), found[i],
                                  [](auto& their, auto& our) { return their.second == word_of(our.row); })
                   ? 1
                   : 0;
    }
  });
  while (state.KeepRunning()) state.SetIterationTime(ours);
  state.counters["getNN_seconds"] = theirs;
  state.counters["times_as_fast"] = theirs / ours;
  if (equal != queries) throw std::runtime_error("the neighbours differ from fastText's");
}

BENCHMARK(finding_neighbours)->Iterations(1)->UseManualTime()->Unit(benchmark::kSecond);

}  // namespace
}  // namespace lexgrid
