#include <algorithm>

#include "core/io/text_file.h"
#include "core/suggest.h"
#include "core/text.h"
#include "datasets/catalogue.h"
#include "harness/cli/command.h"
#include "harness/cli/scored_files.h"
#include "harness/cli/superseding_watch.h"
#include "harness/plan/format_json.h"
#include "harness/plan/provenance.h"
#include "harness/present/present.h"
#include "harness/run/imported_run.h"
#include "results/store/run_editor.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

/// What a database knows of a dataset's name.
struct KnownDataset {
  Dataset copy;
  std::string path;
  DatasetFormat format;
};

std::optional<KnownDataset> known_dataset(const std::string& name, const fs::path& path) {
  if (!fs::exists(path) || fs::is_empty(path)) return std::nullopt;
  const Database database(path, Database::Mode::existing);
  const RunReader reader(database);
  std::vector<StoredRun> runs = reader.runs();
  std::erase_if(runs, [&](const StoredRun& run) { return run.labels.dataset != name || !run.latest || run.error; });
  if (!fs::exists(name)) std::erase_if(runs, [](const StoredRun& run) { return run.labels.row_limit > 0; });
  if (runs.empty()) return std::nullopt;
  const StoredRun& run = *std::ranges::max_element(
      runs, {}, [](const StoredRun& one) { return std::pair(one.origin == Origin::grid, one.cell); });
  const auto is_other = [&](const StoredRun& other) {
    return fs::exists(name) ? other.language != run.language : other.dataset_digest != run.dataset_digest;
  };
  if (std::ranges::any_of(runs, is_other))
    throw Error("{} has several datasets named '{}'; give its file and --language", path.string(), name);
  const auto recorded = nlohmann::ordered_json::parse(run.configuration).at("dataset");
  KnownDataset known{reader.dataset(run), recorded.value("path", ""), recorded.value("format", DatasetFormat())};
  known.format.language = run.language;
  for (std::size_t row = 1; row <= known.copy.instances.size(); ++row) known.copy.lines.push_back(row);
  return known;
}

/// A file is always read as it is now. The database's copy serves only where the file is not at hand.
Dataset find_dataset(const Arguments& arguments, Reporter& reporter) {
  const std::string& name = arguments.text("dataset");
  DatasetFormat format;
  std::string source = name;
  std::optional<KnownDataset> known;
  if (arguments.has("language")) {
    format.language = language_option(arguments);
  } else if (fs::is_regular_file(name) || std::ranges::count(dataset_names(), name) == 0) {
    known = known_dataset(name, arguments.text("db"));
    if (!known && fs::exists(name)) throw UsageError("a dataset of your own needs --language, as in --language en");
    if (known) format = known->format;
    if (known && !fs::is_regular_file(name)) source = known->path;
  }
  if (auto dataset = read_gold(source, format, arguments, reporter)) return std::move(*dataset);
  if (!known) throw Error("{}", unknown_name("file or dataset", name, dataset_names()));
  reporter.note(fmt::format("the file of {} is not at hand, so the database's copy is used", name));
  return std::move(known->copy);
}

int import_run(const Arguments& given, Reporter& reporter) {
  const Arguments arguments = with_catalogue_defaults(given, given.operands.front(), "dataset");
  const std::string& file = arguments.operands.front();
  const std::string& name = arguments.text("name");
  const Labels labels{arguments.text("experiment"), arguments.text("dataset")};
  check_run_name(name, "", "", {});
  Dataset dataset = find_dataset(arguments, reporter);
  dataset.compose_accents();  // As a grid does, so that their runs compare.
  const PairingOptions pairing{labels.dataset, file, arguments.has("missing-as-zero"), arguments.has("ignore-unknown")};
  const auto rows = read_scored_predictions(file, arguments, reporter);
  const std::vector<Prediction> predictions = pair_with_gold(dataset, rows, pairing, reporter);
  ImportedRun imported(dataset, predictions, name, labels, file);
  imported.cell.missing_rows = count_missing(predictions, pairing);
  if (arguments.has("chosen-on-test")) imported.cell.tags.emplace_back(chosen_on_test_tag);

  Database database(arguments.text("db"), Database::Mode::create);
  const RunReader reader(database);
  const std::vector<StoredRun> stored = reader.runs();
  check_run_name(name, imported.cell.key, imported.run.dataset_digest, stored);
  const auto same = std::ranges::find(stored, imported.cell.key, &StoredRun::key);
  if (same != stored.end() && same->name != name) {
    throw Error("these predictions are stored as run {} already, which is now named '{}'", same->id, same->name);
  }
  const SupersedingWatch watch(reader);
  Invocation invocation = current_invocation(arguments.line, file);
  invocation.file.clear();
  RunWriter(database, invocation, {}).save(imported.cell, imported.run);
  watch.report(reporter);
  fmt::print("{}", plain_tables(reader, {reader.run(imported.cell.key)}, {}));
  return 0;
}

}  // namespace

Command import_command() {
  return {.name = "import",
          .operands = "FILE",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Store anyone's predictions as a run: a file, or a name such as tsar2022-en-gpt4o.",
          .example = "theirs.tsv --dataset tsar2022-en-test --name theirs",
          .options = with_file_options(
              {database_option(),
               {"dataset", "NAME",
                "A dataset of the catalogue or the database, or a file together with --language. A file of predictions "
                "needs this."},
               {"name", "LABEL", "What commands and tables call the run. A file of predictions needs this."},
               {"language", "CODE", "The language of a dataset that is a file."},
               {"experiment", "NAME", "The experiment that the run joins.", "imported"},
               {"chosen-on-test", "", "Mark the run as one whose settings were chosen on this dataset."}}),
          .run = import_run};
}

}  // namespace lexgrid
