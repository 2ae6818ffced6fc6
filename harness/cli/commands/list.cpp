
#include "datasets/catalogue.h"
#include "harness/cli/command.h"
#include "harness/cli/output.h"
#include "harness/config/axis_values.h"
#include "metrics/metric.h"
#include "metrics/oracle.h"
#include "models/networks/architectures/architectures.h"
#include "results/plots/plot.h"
#include "results/tables/sheet.h"
#include "strategies/registries.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

using Rows = std::vector<TextRow>;

void add_parameter_rows(const std::vector<ParameterSpec>& specs, Rows& rows) {
  for (const ParameterSpec& spec : specs) {
    const std::string fallback = label_text(spec.default_value);
    rows.push_back({"  " + spec.name + ':', fmt::format("{} ({}{})", spec.help, spec.expected(),
                                                        spec.required      ? "; required"
                                                        : fallback.empty() ? ""
                                                                           : "; default " + fallback)});
  }
}

template <typename Interface>
Rows component_rows(const Registry<Interface>& registry) {
  Rows rows;
  for (const ComponentInfo& component : registry.components) {
    rows.push_back({component.name, component.help});
    add_parameter_rows(component.parameters, rows);
  }
  return rows;
}

std::string remark_on(const CatalogueEntry& entry) {
  if (!entry.gated_repository.empty()) return fmt::format("gated: needs HF_TOKEN for {}", entry.gated_repository);
  if (entry.size == 0) return "gigabytes; likewise for fastText's other languages";
  const std::string size = fmt::format("{} kB", entry.size / 1000);
  return entry.predictions ? fmt::format("{}; a model's predictions on {}", size, entry.predictions->dataset) : size;
}

Rows catalogue_rows(bool datasets) {
  Rows rows;
  for (const CatalogueEntry& entry : catalogue()) {
    if (entry.format.has_value() != datasets) continue;
    rows.push_back({entry.name, fmt::format("{} ({})", entry.local_path, remark_on(entry))});
  }
  return rows;
}

Rows dataset_rows() {
  Rows rows = catalogue_rows(true);
  rows.insert(rows.begin(),
              {std::string(sample_name), "English sentences built in for trying things out; model-labelled."});
  rows.push_back({"{path: ..., ...}", "A file of your own."});
  add_parameter_rows(dataset_parameters(), rows);
  return rows;
}

Rows model_rows() {
  Rows rows{{"NAME[@REVISION]", "A masked or a causal model on the Hugging Face hub."},
            {"  masked", fmt::format("The types {}.", model_types(ModelKind::masked))},
            {"  causal", fmt::format("The types {}.", model_types(ModelKind::causal))},
            {"FOLDER", "The same files, on disk."},
            {"{lists: ..., ...}", "Anyone's candidates, in the place of a model and its context."}};
  add_parameter_rows(lists_parameters(), rows);
  return rows;
}

Rows plot_rows() {
  Rows rows;
  for (const PlotKind& kind : plot_kinds)
    rows.push_back({std::string(kind.name), fmt::format("{} (default metric {})", kind.summary,
                                                        default_metrics(ScoringRule::tsar, kind.use).front().name)});
  return rows;
}

Rows metric_rows() {
  Rows rows;
  for (const MetricFamily* family : metric_families())
    rows.push_back({family->general_name(), std::string(family->definition)});
  return rows;
}

Rows oracle_rows() {
  Rows rows;
  for (const Oracle& oracle : oracles) rows.push_back({std::string(oracle.name), std::string(oracle.definition)});
  return rows;
}

struct Section {
  std::string name;
  Rows rows;
};

/// A parameter's row names its owner.
Rows as_one_listing(const std::vector<Section>& sections) {
  Rows listing{{"kind", "name", "parameter", "help"}};
  for (const auto& [kind, rows] : sections) {
    std::string owner;
    for (const TextRow& row : rows) {
      const bool is_parameter = row[0].starts_with(' ');
      if (!is_parameter) owner = row[0];
      listing.push_back({kind, owner, is_parameter ? row[0].substr(2, row[0].size() - 3) : "", row[1]});
    }
  }
  return listing;
}

int list(const Arguments& arguments, Reporter& /*reporter*/) {
  std::vector<Section> sections{{"datasets", dataset_rows()},
                                {"models", model_rows()},
                                {"generators", component_rows(generators())},
                                {"contexts", component_rows(contexts())},
                                {"features", component_rows(features())},
                                {"filters", component_rows(filters())},
                                {"rankers", component_rows(rankers())},
                                {"trainers", component_rows(trainers())},
                                {"resources", catalogue_rows(false)},
                                {"metrics", metric_rows()},
                                {"oracles", oracle_rows()},
                                {"plots", plot_rows()}};
  if (!arguments.operands.empty()) {
    const std::string& kind = arguments.operands.front();
    const auto names = names_of(sections);
    std::erase_if(sections, [&](const Section& section) { return section.name != kind && section.name != kind + 's'; });
    if (sections.empty()) throw UsageError("{}", unknown_name("kind", kind, names));
  }
  if (arguments.has("json")) {
    print_listing(as_one_listing(sections), arguments);
    return 0;
  }
  for (const auto& [name, rows] : sections)
    fmt::print("{}{}\n{}", name == sections.front().name ? "" : "\n", name, format_listing(rows, "  "));
  return 0;
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .operands = "[KIND]",
          .most_operands = 1,
          .summary = "List every dataset, generator, context, feature, filter, ranker and metric, with its parameters.",
          .example = "rankers",
          .options = {json_option()},
          .run = list};
}

}  // namespace lexgrid
