#include "results/reproduction.h"

#include <array>
#include <cmath>
#include <map>

#include <fmt/ranges.h>

#include "core/text.h"
#include "results/score_table.h"
#include "results/text_table.h"

namespace lexgrid {
namespace {

constexpr const char* matches = "matches";
constexpr const char* differs = "differs";
constexpr const char* stand_in = "stand-in";
constexpr const char* not_run = "not run";

std::string verdict_on(const StoredRun& run, double difference, double tolerance) {
  constexpr double rounding = 1e-9;
  if (!run.labels.stand_ins.empty()) return stand_in;
  return std::abs(difference) <= tolerance + rounding ? matches : differs;
}

std::string why_not_run(const ReproducedRow& row) {
  if (!row.run) return "With these settings, the grid does not have exactly one cell for the row.";
  return row.run->error ? "Failed: " + *row.run->error : "The dataset has no gold.";
}

std::string mark_notes(const ReproducedRow& row, bool has_scores, Footnotes& footnotes) {
  std::string marks;
  if (!has_scores) marks += footnotes.mark(why_not_run(row));
  if (row.run && !row.run->labels.stand_ins.empty()) marks += footnotes.mark(describe_stand_ins(row.run->labels));
  if (!row.oracle.empty())
    marks += footnotes.mark(fmt::format("A bound from the {} oracle, not a result.", row.oracle));
  for (const std::string& note : row.notes) marks += footnotes.mark(note);
  return marks;
}

}  // namespace

std::string format_reproduction(const RunReader& reader, const Reproduction& table) {
  std::vector<TextRow> lines{{"row", "run", "metric", "published", "ours", "difference", "verdict", "notes"}};
  Footnotes footnotes;
  std::map<std::string, std::size_t> verdicts;
  for (const ReproducedRow& row : table.rows) {
    const auto scores = row.run ? reader.scores(*row.run, row.oracle, table.metrics) : std::vector<double>();
    if (table.metrics.size() > 1) lines.emplace_back();
    for (std::size_t i = 0; i < table.metrics.size(); ++i) {
      std::string ours = "-";
      std::string difference = "-";
      std::string verdict = not_run;
      if (row.run && !scores.empty()) {
        const double floored = floor_score(scores[i]);
        ours = fmt::format("{:.4f}", floored);
        difference = fmt::format("{:+.4f}", floored - row.published[i]);
        verdict = verdict_on(*row.run, floored - row.published[i], table.tolerance);
      }
      ++verdicts[verdict];
      lines.push_back({i == 0 ? row.name : "", i == 0 && row.run ? row.run->id : "", table.metrics[i].name,
                       fmt::format("{:.4f}", row.published[i]), ours, difference, verdict,
                       i == 0 ? mark_notes(row, !scores.empty(), footnotes) : ""});
    }
  }

  std::vector<std::string> counts;
  for (const char* verdict : {matches, differs, stand_in, not_run}) {
    counts.push_back(fmt::format("{} {}", verdict, verdicts[verdict]));
  }
  std::string notes = footnotes.text();
  for (const std::string& note : table.notes) notes += note + '\n';
  return fmt::format("{}\n\n{}\n{}{}Of {}: {}. Ours are floored, and match within {:.4f}.\n", table.source,
                     align_columns(lines), notes, notes.empty() ? "" : "\n",
                     counted(table.rows.size() * table.metrics.size(), "value"), fmt::join(counts, ", "),
                     table.tolerance);
}

}  // namespace lexgrid
