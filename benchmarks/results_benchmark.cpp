#include <random>

#include <benchmark/benchmark.h>

#include "core/cache/digest.h"
#include "core/io/files.h"
#include "core/io/process.h"
#include "harness/present/present.h"
#include "harness/run/imported_run.h"
#include "results/store/sql.h"

// Reading a large database, from opening it to the finished text. Runs are random words on 373 made-up instances.
namespace lexgrid {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t instances = 373;
constexpr std::size_t whole_runs = 200;
constexpr std::size_t all_runs = 10'000;

/// Copies whole runs' labels and means until there are `all_runs`. A table of stored metrics reads nothing else.
constexpr auto multiply_runs = R"(
  CREATE TEMP TABLE copies AS WITH RECURSIVE n(i) AS (SELECT {0} + 1 UNION ALL SELECT i + 1 FROM n WHERE i < {1})
  SELECT i, i % {0} + 1 AS original, lower(hex(randomblob(32))) AS new_key FROM n;
  INSERT INTO results SELECT i, new_key, substr(new_key, 1, 12), 1, NULL, NULL, 0, NULL, 0 FROM copies;
  INSERT INTO means SELECT i, oracle, metric, value FROM copies JOIN means ON result = original;
  INSERT INTO cells SELECT i, i, invocation, i, experiment, dataset, model, context, filter, 'ranker(weight=' || i || ')',
    candidates, row_limit, post_filter, stand_ins, configuration, precision, NULL, contents, cells.source
    FROM copies JOIN cells ON id = original;
  INSERT INTO components SELECT i + {1}, new_key, 'ranker' FROM copies;
  INSERT INTO component_settings SELECT i + {1}, 1, 'weight', 'integer', i, NULL, 0 FROM copies;
  INSERT INTO cell_components SELECT i, axis, place, iif(axis = 'ranker', i + {1}, component), name
    FROM copies JOIN cell_components ON cell = original;
  INSERT INTO cell_inputs SELECT i, name, digest FROM copies JOIN cell_inputs ON cell = original)";

class Store {
 public:
  Store() : folder_(fs::temp_directory_path() / fmt::format("lexgrid-benchmark-{:08x}", std::random_device{}())) {
    for (std::size_t i = 0; i < instances; ++i) {
      data_.instances.push_back({"en", fmt::format("Word in the sentence {}.", i - i % 24 / 23), "Word", Span{0, 4}});
      std::vector<GoldWord> votes;
      for (const std::string& word : words(i, 25)) votes.push_back({word, 1});
      data_.gold.emplace_back(votes, "Word");
    }
    {
      Database database(few(), Database::Mode::create);
      RunWriter writer(database, {}, {});
      for (std::size_t run = 0; run < whole_runs; ++run) add_run(writer, run);
    }
    fs::copy_file(few(), many());
    Database(many(), Database::Mode::existing).write([](SQLite::Database& connection) {
      connection.exec(fmt::format(multiply_runs, whole_runs, all_runs));
    });
  }

  ~Store() { fs::remove_all(folder_); }

  fs::path few() const { return folder_ / "few.db"; }
  fs::path many() const { return folder_ / "many.db"; }
  const fs::path& folder() const { return folder_; }

 private:
  std::vector<std::string> words(std::size_t instance, std::size_t count) {
    std::vector<std::string> drawn(count);
    for (std::string& word : drawn) word = fmt::format("word{}", instance * 20 + engine_() % 60);
    return drawn;
  }

  /// With the labels of a grid's run, and as many inputs and as long a configuration as one.
  void add_run(RunWriter& writer, std::size_t run) {
    std::vector<Prediction> predictions;
    predictions.reserve(instances);
    for (std::size_t i = 0; i < instances; ++i) predictions.push_back({i, words(i, 20)});
    const Labels labels{"sweep",
                        "made-up",
                        fmt::format("owner/model-{}", run % 10),
                        fmt::format("context-{}", run / 10 % 4),
                        "whole_words",
                        fmt::format("ranker(weight={})", run / 40),
                        20};
    ImportedRun made(data_, predictions, "", labels, "made-up.tsv");
    made.cell.configuration = fmt::format(R"({{"generators": [], "rest": "{}"}})", std::string(2000, 'x'));
    const auto link = [](const ComponentSettings& settings) {
      return std::vector{ChainLink{std::make_shared<const ComponentSettings>(settings)}};
    };
    const Setting weight{"weight", static_cast<std::int64_t>(run / 40), std::to_string(run / 40), false};
    made.cell.settings = {SourceKind::masked_model,
                          {link({labels.model}), link({labels.context}), link({labels.filter}),
                           link({"ranker", {weight}}), link({"none"})}};
    for (const char* name : {"model", "folder", "generators", "resource", "cell"}) {
      made.cell.input_digests[fmt::format("{} {} of the sweep, by its full name", name, run)] = made.cell.key;
    }
    writer.save(made.cell, made.run);
  }

  fs::path folder_;
  std::mt19937_64 engine_{KeyBuilder("words").number()};
  Dataset data_;
};

const Store& store() {
  static const Store made;
  return made;
}

void time_sheets(benchmark::State& state, const fs::path& path, const Presentation& presentation,
                 const SheetFormat& format) {
  Reporter quiet;
  while (state.KeepRunning()) {
    const Database database(path, Database::Mode::existing);
    const std::vector<Sheet> sheets = make_sheets(presentation, RunReader(database), quiet);
    benchmark::DoNotOptimize(format.write(sheets));
    state.counters["rows"] = static_cast<double>(sheets.front().rows.size());
  }
}

/// The argument is the format's place.
void tabling_10000_runs(benchmark::State& state) {
  const SheetFormat& format = sheet_formats.at(static_cast<std::size_t>(state.range(0)));
  state.SetLabel(std::string(format.name));
  time_sheets(state, store().many(), {}, format);
}

/// Both tests and the interval, from 10,000 resamples each. The argument is the number of metrics.
void comparing_50_runs(benchmark::State& state) {
  Presentation comparison{.kind = Presentation::comparison};
  comparison.spec.metrics = official_metrics();
  comparison.spec.metrics.resize(static_cast<std::size_t>(state.range(0)));
  const Database database(store().few(), Database::Mode::existing);
  for (const StoredRun& run : RunReader(database).runs()) comparison.runs.push_back(run.id);
  comparison.runs.resize(51);
  time_sheets(state, store().few(), comparison, sheet_formats.front());
}

std::string page_of_200_runs() {
  Reporter quiet;
  const Database database(store().few(), Database::Mode::existing);
  return make_page({Presentation::report}, RunReader(database), quiet);
}

void writing_a_report_of_200_runs(benchmark::State& state) {
  store();
  while (state.KeepRunning()) state.counters["bytes"] = static_cast<double>(page_of_200_runs().size());
}

/// From starting the browser to its end, with a picture of the page. The argument 0 opens an empty page instead.
void opening_a_report_of_200_runs(benchmark::State& state) {
  const std::string folder = store().folder();
  write_atomically(folder + "/report.html", state.range(0) == 0 ? "" : page_of_200_runs());
  while (state.KeepRunning()) {
    const auto exit =
        run_program("chromium", {"--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
                                 "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + folder + "/profile",
                                 "--window-size=1400,1000", "--screenshot=" + folder + "/page.png",
                                 "file://" + folder + "/report.html"});
    if (!exit) return state.SkipWithMessage("chromium is missing");
    if (exit->status != 0) throw std::runtime_error(exit->errors);
  }
}

BENCHMARK(tabling_10000_runs)->DenseRange(0, sheet_formats.size() - 1)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(comparing_50_runs)->Arg(1)->Arg(3)->Arg(10)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(writing_a_report_of_200_runs)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(opening_a_report_of_200_runs)->Arg(0)->Arg(1)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lexgrid
