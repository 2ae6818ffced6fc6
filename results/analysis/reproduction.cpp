#include "results/analysis/reproduction.h"

#include <array>
#include <cmath>
#include <map>

#include <fmt/ranges.h>

#include "core/text.h"
#include "results/selection/caveat.h"
#include "results/text_table.h"

namespace lexgrid {
namespace {

constexpr const char* matches = "matches";
constexpr const char* differs = "differs";
constexpr const char* stand_in = "stand-in";
constexpr const char* not_run = "not run";

bool has_stand_ins(const ReproducedRow& row) {
  return !row.stand_ins.empty() || (row.run && !row.run->labels.stand_ins.empty());
}

std::string verdict_on(const ReproducedRow& row, double difference, double tolerance) {
  constexpr double rounding = 1e-9;
  if (has_stand_ins(row)) return stand_in;
  return std::abs(difference) <= tolerance + rounding ? matches : differs;
}

std::string why_not_run(const ReproducedRow& row) {
  if (!row.run) return "With these settings, the grid does not have exactly one cell for the row.";
  return row.run->error ? "Failed: " + *row.run->error : "The dataset has no gold.";
}

std::vector<double> scores_of(const RunReader& reader, const ReproducedRow& row, std::span<const Metric> metrics) {
  return row.run ? reader.scores(*row.run, row.oracle, metrics) : std::vector<double>();
}

std::string format_lead(const RunReader& reader, const Reproduction& table, const Lead& lead) {
  const std::vector<Metric> metrics = extended_metrics();
  const ReproducedRow& row = table.rows.at(lead.row);
  const ReproducedRow& other = table.rows.at(lead.over);
  const std::string claim = fmt::format("Metrics of {} on which {} leads {}: published {}", metrics.size(), row.name,
                                        other.name, lead.metrics);
  const auto own = scores_of(reader, row, metrics);
  const auto others = scores_of(reader, other, metrics);
  if (own.empty() || others.empty()) return fmt::format("{}, ours {}.\n", claim, not_run);
  std::size_t count = 0;
  for (std::size_t i = 0; i < metrics.size(); ++i) count += floor_score(own[i]) > floor_score(others[i]) ? 1 : 0;
  const char* verdict = count == lead.metrics ? matches : differs;
  const bool real = !has_stand_ins(row) && !has_stand_ins(other);
  return fmt::format("{}, ours {} ({}).\n", claim, count, real ? verdict : stand_in);
}

std::string mark_notes(const ReproducedRow& row, bool has_scores, Footnotes& footnotes) {
  std::string marks;
  if (!has_scores) marks += footnotes.mark(why_not_run(row));
  for (const Caveat& caveat : row.run ? caveats_of(*row.run) : Caveats()) {
    if (caveat.kind != "failed") marks += footnotes.mark(caveat.note);
  }
  for (const std::string& note : row.stand_ins) marks += footnotes.mark(note);
  if (!row.oracle.empty()) marks += footnotes.mark(bound_caveat(row.oracle).note);
  for (const std::string& note : row.notes) marks += footnotes.mark(note);
  return marks;
}

void add_values(const RunReader& reader, const Reproduction& table, const ReproducedRow& row, Footnotes& footnotes,
                std::vector<TextRow>& lines, std::map<std::string, std::size_t>& verdicts) {
  const auto scores = scores_of(reader, row, table.metrics);
  const std::string id = row.run ? row.run->id : "";
  if (table.metrics.size() > 1) lines.emplace_back();
  for (std::size_t i = 0; i < table.metrics.size(); ++i) {
    std::string ours = "-";
    std::string difference = "-";
    std::string verdict = not_run;
    if (!scores.empty()) {
      const double floored = floor_score(scores[i]);
      ours = fmt::format("{:.4f}", floored);
      difference = fmt::format("{:+.4f}", floored - row.published[i]);
      verdict = verdict_on(row, floored - row.published[i], table.tolerance);
    }
    ++verdicts[verdict];
    lines.push_back({i == 0 ? row.name : "", i == 0 ? id : "", table.metrics[i].name,
                     fmt::format("{:.4f}", row.published[i]), ours, difference, verdict,
                     i == 0 ? mark_notes(row, !scores.empty(), footnotes) : ""});
  }
}

TextRow rank_line(const RunReader& reader, const Reproduction& table, const ReproducedRow& row, Footnotes& footnotes) {
  const auto scores = scores_of(reader, row, parse_metrics("ACC@1"));
  const auto board = table.leaderboards.find(row.run ? row.run->dataset_digest : "");
  const bool has_rank = !scores.empty() && board != table.leaderboards.end();
  return {"",
          "",
          "Rank",
          std::to_string(row.rank),
          has_rank ? std::to_string(board->second.rank_of(scores.front())) : "-",
          "",
          "",
          footnotes.mark("Ours is the run's rank by ACC@1, alone among the entries of the official leaderboard.")};
}

}  // namespace

std::string format_reproduction(const RunReader& reader, const Reproduction& table) {
  std::vector<TextRow> lines{{"row", "run", "metric", "published", "ours", "difference", "verdict", "notes"}};
  Footnotes footnotes;
  std::map<std::string, std::size_t> verdicts;
  for (const ReproducedRow& row : table.rows) {
    add_values(reader, table, row, footnotes, lines, verdicts);
    if (row.rank > 0) lines.push_back(rank_line(reader, table, row, footnotes));
  }

  std::vector<std::string> counts;
  for (const char* verdict : {matches, differs, stand_in, not_run}) {
    counts.push_back(fmt::format("{} {}", verdict, verdicts[verdict]));
  }
  std::string leads;
  for (const Lead& lead : table.leads) leads += format_lead(reader, table, lead);
  std::string notes = footnotes.text();
  for (const std::string& note : table.notes) notes += note + '\n';
  return fmt::format("{}\n\n{}\n{}{}Of {}: {}. Ours are floored, and match within {:.4f}.\n", table.source,
                     align_columns(lines) + (leads.empty() ? "" : '\n' + leads), notes, notes.empty() ? "" : "\n",
                     counted(table.rows.size() * table.metrics.size(), "value"), fmt::join(counts, ", "),
                     table.tolerance);
}

}  // namespace lexgrid
