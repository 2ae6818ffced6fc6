#include <nlohmann/json.hpp>

#include "core/suggest.h"
#include "core/text.h"
#include "datasets/catalogue.h"
#include "harness/cli/scored_files.h"

namespace lexgrid {
namespace {

nlohmann::ordered_json described_row(const Dataset& dataset, std::size_t row) {
  const Instance& instance = dataset.instances[row];
  nlohmann::ordered_json described{{"sentence", instance.sentence}, {"target", instance.target}, {"offset", nullptr}};
  if (instance.span) described["offset"] = to_code_points(instance.before()).size();
  if (!instance.language.empty()) described["language"] = instance.language;
  if (!dataset.has_gold()) return described;
  described["scoring"] = name_of(dataset.scoring());
  auto& votes = described["gold"] = nlohmann::ordered_json::object();
  for (const GoldWord& gold : dataset.gold[row].words()) votes[gold.word] = gold.votes;
  if (const std::size_t count = dataset.gold[row].target_votes(); count > 0) votes[instance.target] = count;
  return described;
}

int print_rows(const Arguments& arguments, Reporter& reporter) {
  const std::string& name = arguments.operands.front();
  const DatasetFormat format{arguments.has("language") ? language_option(arguments) : ""};
  const std::optional<Dataset> dataset = read_gold(name, format, arguments, reporter);
  if (!dataset) throw Error("{}", unknown_name("file or dataset", name, dataset_names()));
  for (std::size_t row = 0; row < dataset->instances.size(); ++row)
    fmt::print("{}\n", described_row(*dataset, row).dump());
  return 0;
}

}  // namespace

Command rows_command() {
  return {.name = "rows",
          .operands = "DATASET",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Print the instances and the gold of a dataset or a file, as JSON Lines.",
          .example = "tsar2022-en-trial",
          .options = with_gold_options({{"language", "CODE", "The language of a file of your own."}}),
          .run = print_rows};
}

}  // namespace lexgrid
