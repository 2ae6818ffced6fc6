#include "results/analysis/reproduction.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/ranges.h>

#include "core/text.h"
#include "metrics/conventions.h"
#include "results/selection/caveat.h"
#include "results/selection/system.h"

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

/// The row's scores with the digits that its benchmark's scorer prints.
std::vector<double> official_scores(const RunReader& reader, const ReproducedRow& row,
                                    std::span<const Metric> metrics) {
  if (!row.run) return {};
  std::vector<double> scores = scores_of(reader, row, metrics);
  for (double& score : scores) score = official_score(score, row.run->rule);
  return scores;
}

std::string describe_lead(const RunReader& reader, const Reproduction& table, const Lead& lead) {
  const std::vector<Metric> metrics = extended_metrics();
  const ReproducedRow& row = table.rows.at(lead.row);
  const ReproducedRow& other = table.rows.at(lead.over);
  const std::string claim = fmt::format("Metrics of {} on which {} leads {}: published {}", metrics.size(), row.name,
                                        other.name, lead.metrics);
  const auto own = scores_of(reader, row, metrics);
  const auto others = scores_of(reader, other, metrics);
  if (own.empty() || others.empty()) return fmt::format("{}, ours {}.", claim, not_run);
  std::size_t count = 0;
  for (std::size_t i = 0; i < metrics.size(); ++i) count += floor_score(own[i]) > floor_score(others[i]) ? 1 : 0;
  const char* verdict = count == lead.metrics ? matches : differs;
  const bool real = !has_stand_ins(row) && !has_stand_ins(other);
  return fmt::format("{}, ours {} ({}).", claim, count, real ? verdict : stand_in);
}

Caveats caveats_on(const ReproducedRow& row, bool has_scores) {
  Caveats caveats;
  if (!has_scores) caveats.push_back({not_run, why_not_run(row), "Not run."});
  for (const Caveat& caveat : row.run ? caveats_of(*row.run) : Caveats()) {
    if (caveat.kind != "failed") caveats.push_back(caveat);
  }
  for (const std::string& note : row.stand_ins) caveats.push_back(stand_in_caveat(note));
  if (!row.oracle.empty()) caveats.push_back(bound_caveat(row.oracle));
  for (const std::string& note : row.notes) caveats.push_back({"note", note});
  return caveats;
}

/// Every line repeats the row's name, run and caveats, so that it still reads rightly once a spreadsheet has sorted it.
SheetRow value_line(const ReproducedRow& row, TextRow cells, const Caveats& caveats) {
  cells.insert(cells.begin(), {row.name, row.run ? row.run->id : ""});
  SheetRow line = plain_row(cells);
  line.caveats = caveats;
  if (row.run) line.runs = {row.run->id};
  return line;
}

std::string rank_of_ours(const RunReader& reader, const Reproduction& table, const ReproducedRow& row) {
  const auto board = row.run ? table.leaderboards.find(row.run->dataset_digest) : table.leaderboards.end();
  if (board == table.leaderboards.end()) return {};
  const auto scores = scores_of(reader, row, parse_metrics(board->second.metric));
  return scores.empty() ? "" : std::to_string(board->second.rank_of(scores.front()));
}

void add_values(const RunReader& reader, const Reproduction& table, const ReproducedRow& row, Sheet& sheet,
                std::map<std::string, std::size_t>& verdicts) {
  const auto scores = official_scores(reader, row, table.metrics);
  Caveats caveats = caveats_on(row, !scores.empty());
  for (std::size_t i = 0; i < table.metrics.size(); ++i) {
    std::string ours;
    std::string difference;
    std::string verdict = not_run;
    if (!scores.empty()) {
      ours = fmt::format("{:.4f}", scores[i]);
      difference = fmt::format("{:+.4f}", scores[i] - row.published[i]);
      verdict = verdict_on(row, scores[i] - row.published[i], table.tolerance);
    }
    ++verdicts[verdict];
    sheet.rows.push_back(value_line(
        row, {table.metrics[i].name, fmt::format("{:.4f}", row.published[i]), ours, difference, verdict}, caveats));
  }
  if (row.rank == 0) return;
  caveats.push_back({"note", "Ours is the run's rank by ACC@1, alone among the entries of the official leaderboard."});
  sheet.rows.push_back(
      value_line(row, {"Rank", std::to_string(row.rank), rank_of_ours(reader, table, row), "", ""}, caveats));
}

/// Returns the paper's row and ours. A value of ours that differs from the paper's is marked.
std::array<SheetRow, 2> printed_rows(const RunReader& reader, const Reproduction& table, const ReproducedRow& row,
                                     const DisplayNames& names) {
  const auto scores = official_scores(reader, row, table.metrics);
  SheetRow theirs = plain_row({row.name, names.heading("published")});
  SheetRow ours = plain_row({row.name, names.heading("ours")});
  for (const Caveat& caveat : caveats_on(row, !scores.empty())) {
    if (caveat.kind != "note") ours.caveats.push_back(caveat);
    if (caveat.kind == "note" || caveat.kind == "bound") theirs.caveats.push_back(caveat);
  }
  if (row.run) ours.runs = {row.run->id};
  for (std::size_t i = 0; i < table.metrics.size(); ++i) {
    theirs.entries.push_back({fmt::format("{:.4f}", row.published[i])});
    Entry& entry = ours.entries.emplace_back();
    if (scores.empty()) continue;
    entry.text = fmt::format("{:.4f}", scores[i]);
    if (verdict_on(row, scores[i] - row.published[i], table.tolerance) == differs)
      entry.caveats = {{differs, fmt::format("Differs from the published value by more than {}.", table.tolerance)}};
  }
  if (std::ranges::any_of(table.rows, &ReproducedRow::rank)) {
    theirs.entries.push_back({row.rank == 0 ? "" : std::to_string(row.rank)});
    ours.entries.push_back({row.rank == 0 ? "" : rank_of_ours(reader, table, row)});
  }
  return {theirs, ours};
}

void lay_out_for_print(const RunReader& reader, const Reproduction& table, const Style& style, Sheet& sheet) {
  sheet.columns = {{style.names.heading("system")}, {""}};
  std::ranges::move(style.columns(table.metrics), std::back_inserter(sheet.columns));
  if (std::ranges::any_of(table.rows, &ReproducedRow::rank))
    sheet.columns.push_back({style.names.of("Rank"), "", true});
  sheet.rows.clear();
  for (const ReproducedRow& row : table.rows)
    std::ranges::move(printed_rows(reader, table, row, style.names), std::back_inserter(sheet.rows));
  sheet.print.caption = {fmt::format("{}, beside our reproduction.", table.source), style.legend(sheet.columns)};
  sheet.print.legend = table.notes;
}

}  // namespace

Sheet reproduction_sheet(const RunReader& reader, const Reproduction& table, Style style) {
  if (std::ranges::any_of(table.rows,
                          [](const ReproducedRow& row) { return row.run && is_substitution(row.run->rule); }))
    style.rounding = Style::Rounding::nearest;
  Sheet sheet{.title = table.source,
              .columns = {{"row"},
                          {"run"},
                          {"metric"},
                          style.column("published"),
                          style.column("ours"),
                          style.column("difference"),
                          {"verdict"}}};
  std::map<std::string, std::size_t> verdicts;
  std::vector<ScoredSystem> systems;
  for (const ReproducedRow& row : table.rows) {
    add_values(reader, table, row, sheet, verdicts);
    if (row.run) systems.emplace_back(std::vector{&*row.run});
  }

  for (const Lead& lead : table.leads) sheet.notes.push_back(describe_lead(reader, table, lead));
  sheet.notes.insert(sheet.notes.end(), table.notes.begin(), table.notes.end());
  std::vector<std::string> counts;
  for (const char* verdict : {matches, differs, stand_in, not_run}) {
    counts.push_back(fmt::format("{} {}", verdict, verdicts[verdict]));
  }
  sheet.notes.push_back(fmt::format("Of {}: {}. Ours are {}, and match within {:.4f}.",
                                    counted(table.rows.size() * table.metrics.size(), "value"), fmt::join(counts, ", "),
                                    style.rounding == Style::Rounding::floor ? "floored" : "rounded", table.tolerance));
  sheet.signature = style.signature(systems);
  if (style.for_print) lay_out_for_print(reader, table, style, sheet);
  for (SheetRow& row : sheet.rows) row.entries.front().text = style.names.of(row.entries.front().text);
  return sheet;
}

}  // namespace lexgrid
