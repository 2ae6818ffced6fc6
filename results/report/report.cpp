#include "results/report/report.h"

#include <algorithm>
#include <unordered_map>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "results/plots/plot.h"
#include "results/selection/system_labels.h"
#include "results/tables/score_table.h"

namespace lexgrid {

std::string_view report_page();
std::string_view report_script();

namespace {

using Json = nlohmann::json;

constexpr std::size_t words_shown = 10;
constexpr std::size_t most_rows_in_plots = 12;
constexpr std::size_t most_curves = 4;

/// In points, which the page shows at two pixels each.
constexpr double plot_width = 280;

Json describe_plot(const PlotKind& kind, const PlotInput& input) {
  Json described{{"title", kind.summary}};
  if (input.parameter) described["title"] = fmt::format("The metric against {}.", input.parameter->name());
  try {
    const Canvas canvas = kind.draw(input);
    described["svg"] = canvas.render(PictureFormat::svg);
    described["caption"] = canvas.caption().text();
  } catch (const Error& error) {
    described["problem"] = error.what();
  }
  return described;
}

/// By id, each run's fields in full, as pairs of a name and a value.
Json describe_settings(std::span<const StoredRun> runs) {
  Fields fields{{"run"}, {"name"}, {"experiment"}, {"tag"}};
  std::ranges::copy(method_fields(), std::back_inserter(fields));
  Json settings = Json::object();
  for (const StoredRun& run : runs) {
    Json& own = settings[run.id] = Json::array();
    for (const Field& field : fields) {
      const std::string value = label_of(run, field);
      if (!value.empty() && !goes_without_saying(field, value)) own.push_back(Json::array({field.name(), value}));
    }
  }
  return settings;
}

Json describe_plots(const RunReader& reader, std::span<const StoredRun> runs, const TableSpec& table) {
  const FigureStyle figure = FigureStyle{.width = plot_width}.with_preset(false);
  Json plots = Json::array();
  for (const PlotKind& kind : plot_kinds) {
    const TableSpec spec{
        .metrics = kind.use == MetricUse::headline && table.deciding_metric().is_defined_by(shared_rule(runs))
                       ? std::vector{table.deciding_metric()}
                       : default_metrics(shared_rule(runs), kind.use),
        .best = true,
        .top = std::min(kind.most, most_rows_in_plots),
        .testing = table.testing,
        .style = table.style};
    if (kind.draw != plot_curve) {
      plots.push_back(describe_plot(kind, {reader, runs, spec, figure}));
      continue;
    }
    Fields swept = swept_fields(runs);
    swept.resize(std::min(swept.size(), most_curves));
    for (const Field& field : swept) plots.push_back(describe_plot(kind, {reader, runs, spec, figure, field}));
  }
  return plots;
}

Json describe_instances(const Dataset& dataset) {
  Json instances = Json::array();
  for (std::size_t i = 0; i < dataset.instances.size(); ++i) {
    const Instance& instance = dataset.instances[i];
    Json gold = Json::array();
    if (dataset.has_gold()) {
      for (const auto& [word, votes] : dataset.gold[i].words()) gold.push_back(Json::array({word, votes}));
    }
    const Json parts = instance.span ? Json::array({instance.before(), instance.spelling(), instance.after()})
                                     : Json::array({instance.sentence, "", ""});
    instances.push_back({{"parts", parts}, {"target", instance.target}, {"gold", std::move(gold)}});
  }
  return instances;
}

/// Words are numbers into one list, which keeps the page small. A run's lists are JSON within a string, since a tree of
/// so many numbers would take most of the time.
void add_predictions(const RunReader& reader, std::span<const StoredRun> runs, const DisplayNames& names,
                     GatedGold gated_gold, Json& section) {
  std::vector<ScoredSystem> systems = make_systems(runs, false);
  std::erase_if(systems, [](const ScoredSystem& system) { return system.run().error.has_value(); });
  const Dataset dataset = systems.empty() ? Dataset() : reader.dataset(systems.front().run());
  const bool is_withheld = std::ranges::any_of(runs, &StoredRun::has_scores_only) ||
                           (gated_gold == GatedGold::withheld && has_gated_gold(dataset));
  section["withheld"] = is_withheld;
  section["instances"] = is_withheld ? Json::array() : describe_instances(dataset);
  const std::vector<std::string> labels = system_labels(systems, names);
  std::unordered_map<std::string, std::size_t> numbers;
  Json& words = section["words"] = Json::array();
  Json& described = section["runs"] = Json::array();
  for (std::size_t i = 0; i < systems.size() && !is_withheld; ++i) {
    std::string lists;
    for (const auto& predicted : reader.predictions(systems[i].run())) {
      std::vector<std::size_t> list;
      for (const std::string& word : std::span(predicted).first(std::min(words_shown, predicted.size()))) {
        const auto [place, is_new] = numbers.try_emplace(word, numbers.size());
        if (is_new) words.push_back(word);
        list.push_back(place->second);
      }
      fmt::format_to(std::back_inserter(lists), "{}[{}]", lists.empty() ? "" : ",", fmt::join(list, ","));
    }
    Json marks = Json::array();
    for (const Caveat& caveat : systems[i].caveats) marks.push_back({{"kind", caveat.kind}, {"note", caveat.note}});
    described.push_back(
        {{"id", systems[i].run().id}, {"label", labels[i]}, {"marks", marks}, {"lists", '[' + lists + ']'}});
  }
}

/// No text can then end the script element that holds it.
std::string safe_in_html(const Json& data) {
  return boost::replace_all_copy(data.dump(-1, ' ', false, Json::error_handler_t::replace), "<", "\\u003c");
}

}  // namespace

std::string make_report(const RunReader& reader, const std::vector<StoredRun>& runs, const TableSpec& spec,
                        const Leaderboards& leaderboards, GatedGold gated_gold) {
  if (runs.size() > max_report_runs) {
    throw Error("a report holds up to {} runs, not {}; choose with --experiment or --where", max_report_runs,
                runs.size());
  }
  std::vector<std::string> data_names;
  for (const StoredRun& run : runs) {
    if (std::ranges::count(data_names, run.data_name) == 0) data_names.push_back(run.data_name);
  }
  Json sections = Json::array();
  TableSpec compact = spec;
  compact.show_ids = false;
  for (const Sheet& sheet : score_tables(reader, runs, compact, leaderboards)) {
    const std::string& name = data_names.at(sections.size());
    std::vector<StoredRun> on_data;
    std::ranges::copy_if(runs, std::back_inserter(on_data),
                         [&](const StoredRun& run) { return run.data_name == name; });
    Json section{{"name", spec.style.names.of(name)},
                 {"table", Json::parse(to_json({&sheet, 1})).at("tables").at(0)},
                 {"settings", describe_settings(on_data)},
                 {"plots", describe_plots(reader, on_data, for_runs(spec, on_data))}};
    add_predictions(reader, on_data, spec.style.names, gated_gold, section);
    const auto& short_names = spec.style.names.short_names;
    section["legend"] = short_names
                            ? short_names->legend(section["table"].dump(-1, ' ', false, Json::error_handler_t::replace))
                            : std::vector<std::string>();
    sections.push_back(std::move(section));
  }
  return fmt::format("{}<script id=\"data\" type=\"application/json\">{}</script>\n<script>\n{}</script>\n",
                     report_page(), safe_in_html(sections), report_script());
}

}  // namespace lexgrid
