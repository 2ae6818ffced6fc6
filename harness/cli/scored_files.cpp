#include "harness/cli/scored_files.h"

#include "core/text.h"
#include "datasets/catalogue.h"
#include "datasets/ls07_files.h"
#include "datasets/submission.h"
#include "harness/config/axis_values.h"
#include "harness/config/column_choice.h"
#include "harness/plan/catalogue_entries.h"

namespace lexgrid {
namespace {

/// `part` is "gold" or "predictions".
std::string encoding_of(const Arguments& arguments, const std::string& part, const std::string& usual) {
  if (arguments.has(part + "-encoding")) return arguments.text(part + "-encoding");
  return arguments.has("encoding") ? arguments.text("encoding") : usual;
}

ColumnChoice columns_of(const Arguments& arguments, const std::string& part, const ColumnChoice& usual) {
  try {
    return arguments.has(part + "-columns") ? parse_columns_flag(arguments.text(part + "-columns")) : usual;
  } catch (const Error& error) {
    throw UsageError("--{}-{}", part, error.what());
  }
}

std::string one_of(const Arguments& arguments, const std::string& option, const std::vector<std::string>& choices) {
  std::string value = lowercase(arguments.text(option));
  if (std::ranges::count(choices, value) == 0)
    throw UsageError("--{}: {}", option, unknown_name("value", value, choices));
  return value;
}

/// A file of that name comes before the catalogue.
std::optional<CatalogueEntry> predictions_named(const std::string& name) {
  auto entry = std::filesystem::exists(name) ? std::nullopt : find_in_catalogue(name);
  return entry && entry->predictions ? entry : std::nullopt;
}

}  // namespace

std::vector<Option> with_gold_options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"gold-format", "NAME",
               "The gold's layout: tsar, benchls or cental. Default: tsar, which also recognises benchls"},
              {"gold-columns", "LIST", "Which column of the gold holds what, as in sentence=3,target=4,words=6-."},
              {"gold-encoding", "NAME", "The gold's encoding, such as windows-1252. Default: utf-8"}});
  return own;
}

std::vector<Option> with_file_options(std::vector<Option> own) {
  own = with_gold_options(std::move(own));
  own.insert(own.end(),
             {{"predictions-columns", "LIST", "Which column of the predictions holds what."},
              {"predictions-encoding", "NAME", "The predictions' encoding. Default: utf-8"},
              {"encoding", "NAME", "The encoding of both files."},
              {"missing-as-zero", "", "Count a gold row that has no prediction as zero."},
              {"ignore-unknown", "", "Ignore a prediction that has no gold row."},
              {"scoring", "RULE",
               "Whose rule to score by: tsar or mlsp. Default: mlsp for MLSP's datasets, and otherwise tsar"}});
  return own;
}

std::optional<Dataset> read_gold(const std::string& name, DatasetFormat format, const Arguments& arguments,
                                 Reporter& reporter) {
  if (arguments.has("scoring")) format.scoring = scoring_rule_named(one_of(arguments, "scoring", {"tsar", "mlsp"}));
  // A folder never takes the place of the catalogue's dataset of that name.
  const std::filesystem::path file =
      name.empty() || find_in_catalogue(name) ? std::filesystem::path(name) : file_of_dataset(name);
  if (!std::filesystem::exists(file) || std::filesystem::is_directory(file)) {
    if (name == sample_name)
      return parse_dataset(sample_text(), name, {.language = "en", .scoring = format.scoring}, reporter);
    const auto entry = find_in_catalogue(name);
    if (!entry || !entry->format) return std::nullopt;
    DatasetFormat own = *entry->format;
    own.scoring = format.scoring;
    return read_dataset(locate_entry(*entry, InputOptions::Downloads::missing, reporter).value_or(""), own, reporter);
  }
  if (arguments.has("gold-format"))
    format.layout = layout_named(one_of(arguments, "gold-format", {"tsar", "benchls", "cental"}));
  format.encoding = encoding_of(arguments, "gold", format.encoding);
  format.columns = columns_of(arguments, "gold", format.columns);
  format.flag_prefix = "--gold-";
  Dataset gold = read_dataset(file, format, reporter);
  check_scorable(gold, name, reporter);
  return gold;
}

Arguments with_catalogue_defaults(Arguments arguments, const std::string& predictions,
                                  const std::string& dataset_option) {
  const auto entry = predictions_named(predictions);
  if (!entry || !entry->predictions) return arguments;
  arguments.options.try_emplace(dataset_option, std::vector{entry->predictions->dataset});
  arguments.options.try_emplace("name", std::vector{entry->predictions->system});
  return arguments;
}

std::vector<Row> read_scored_predictions(const std::string& file, const Arguments& arguments, Reporter& reporter) {
  const auto entry = predictions_named(file);
  return read_predictions(entry ? fetch(*entry, reporter) : std::filesystem::path(file),
                          {WordKind::predictions, encoding_of(arguments, "predictions", "utf-8"),
                           columns_of(arguments, "predictions", {}), "--predictions-"},
                          reporter);
}

}  // namespace lexgrid
