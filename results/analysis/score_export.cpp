#include "results/analysis/score_export.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "metrics/conventions.h"
#include "metrics/oracle.h"
#include "results/selection/caveat.h"
#include "results/selection/fields.h"

namespace lexgrid {
namespace {

nlohmann::ordered_json exported_scores(const RunReader& reader, const StoredRun& run, std::span<const Metric> asked) {
  std::vector<Metric> metrics = default_metrics(run.rule, MetricUse::table);
  if (!asked.empty()) metrics.assign(asked.begin(), asked.end());
  std::erase_if(metrics, [&](const Metric& metric) { return !metric.is_defined_by(run.rule); });
  const std::vector<double> values = reader.scores(run, no_oracle, metrics);
  auto scores = nlohmann::ordered_json::object();
  for (std::size_t i = 0; i < values.size(); ++i) scores[metrics[i].name] = values[i];
  return scores;
}

}  // namespace

std::string scores_as_json(const RunReader& reader, std::span<const StoredRun> runs, std::span<const Metric> metrics) {
  using Json = nlohmann::ordered_json;
  std::string text = "[";
  for (const StoredRun& run : runs) {
    Json labels;
    for (const char* label : {"experiment", "name", "dataset", "language"}) labels[label] = value_of(run, {label});
    for (const Field& field : method_fields()) labels[field.label] = value_of(run, field);
    Json marks = Json::array();
    for (const Caveat& caveat : caveats_of(run)) marks.push_back({{"kind", caveat.kind}, {"note", caveat.note}});
    const Json described{{"run", run.id},  {"cell", run.cell},   {"labels", labels},
                         {"marks", marks}, {"error", run.error}, {"scores", exported_scores(reader, run, metrics)}};
    text += (&run == runs.data() ? "\n" : ",\n") + described.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return text + "]\n";
}

}  // namespace lexgrid
