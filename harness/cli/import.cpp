#include <algorithm>

#include "core/suggest.h"
#include "core/text.h"
#include "core/text_file.h"
#include "datasets/catalogue.h"
#include "harness/cli/command.h"
#include "harness/cli/superseding_watch.h"
#include "harness/present/present.h"
#include "harness/run/imported_run.h"
#include "harness/run/provenance.h"
#include "results/run_editor.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

std::optional<Dataset> stored_dataset(const std::string& name, const fs::path& path) {
  if (!fs::exists(path) || fs::is_empty(path)) return std::nullopt;
  const Database database(path, Database::Mode::existing);
  const RunReader reader(database);
  std::map<std::string, StoredRun> by_digest;
  for (const StoredRun& run : reader.runs()) {
    if (run.labels.dataset == name && run.labels.row_limit == 0 && run.latest && !run.error)
      by_digest[run.dataset_digest] = run;
  }
  if (by_digest.empty()) return std::nullopt;
  if (by_digest.size() > 1)
    throw Error("{} has several datasets named '{}'; give its file and --language", path.string(), name);
  Dataset dataset = reader.dataset(by_digest.begin()->second);
  for (std::size_t row = 1; row <= dataset.instances.size(); ++row) dataset.lines.push_back(row);
  return dataset;
}

Dataset find_dataset(const Arguments& arguments, Reporter& reporter) {
  const std::string& name = arguments.text("dataset");
  if (name == sample_name) return parse_dataset(sample_text(), name, {"en"}, reporter);
  const auto entry = find_in_catalogue(name);
  if (entry && entry->format) return read_dataset(fetch(*entry, reporter), *entry->format, reporter);
  if (arguments.has("language")) {
    Dataset own = read_dataset(
        name, {.language = lowercase(arguments.text("language")), .encoding = arguments.text("encoding")}, reporter);
    check_scorable(own, name, reporter);
    return own;
  }
  if (auto stored = stored_dataset(name, arguments.text("db"))) return std::move(*stored);
  if (fs::exists(name)) throw UsageError("a dataset of your own needs --language, as in --language en");
  throw Error("{}", unknown_name("dataset", name, dataset_names()));
}

int import_run(const Arguments& arguments, Reporter& reporter) {
  const std::string& file = arguments.operands.front();
  const std::string& name = arguments.text("name");
  const Labels labels{arguments.text("experiment"), arguments.text("dataset")};
  check_run_name(name, "", "", {});
  Dataset dataset = find_dataset(arguments, reporter);
  dataset.compose_accents();  // As a grid does, so that their runs compare.
  const PairingOptions pairing{labels.dataset, file, arguments.has("missing-as-zero"), arguments.has("ignore-unknown")};
  const auto rows = parse_rows(read_rows_text(file, arguments.text("encoding")), file, WordKind::predictions);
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
  const SupersedingWatch watch(reader, labels.experiment);
  RunWriter(database, current_invocation(arguments.line, file), {}).save(imported.cell, imported.run);
  watch.report(reporter);
  fmt::print("{}", plain_tables(reader, {reader.run(imported.cell.key)}, official_metrics()));
  return 0;
}

}  // namespace

Command import_command() {
  return {
      .name = "import",
      .operands = "FILE",
      .least_operands = 1,
      .most_operands = 1,
      .summary = "Store anyone's predictions as a run.",
      .example = "theirs.tsv --dataset tsar2022-en-test --name theirs",
      .options = {database_option(),
                  {"dataset", "NAME", "One from the catalogue or the database, or a file with --language. Required."},
                  {"name", "LABEL", "What commands and tables call the run. Required."},
                  {"language", "CODE", "That of a dataset's file."},
                  {"experiment", "NAME", "The experiment that it joins.", "imported"},
                  {"chosen-on-test", "", "Mark it: its settings were chosen on this dataset."},
                  {"missing-as-zero", "", "Count a gold row that has no prediction as zero."},
                  {"ignore-unknown", "", "Ignore a prediction that has no gold row."},
                  {"encoding", "NAME", "The encoding of the files.", "utf-8"}},
      .run = import_run};
}

}  // namespace lexgrid
