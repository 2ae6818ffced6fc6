#include "results/score_table.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.h"
#include "metrics/oracle.h"
#include "results/text_table.h"

namespace lexgrid {
namespace {

using Block = std::vector<const StoredRun*>;

constexpr std::array axis_names{"model", "context", "filter", "ranker", "post_filter", "candidates"};

std::string label_on(std::size_t axis, const StoredRun& run) {
  const Labels& labels = run.labels;
  return std::array{labels.model,  labels.context,     labels.filter,
                    labels.ranker, labels.post_filter, std::to_string(labels.candidates)}
      .at(axis);
}

std::string short_name(const Metric& metric) {
  if (metric.family == &accuracy_at_top1) return fmt::format("Top1@{}", metric.k);
  return metric.name.starts_with(potential.prefix) ? fmt::format("Pot@{}", metric.k) : metric.name;
}

std::vector<Block> split_into_blocks(const std::vector<StoredRun>& runs) {
  // A failed run has no data, and joins the block of the last finished run on a dataset of that name.
  const auto name_of = [](const StoredRun& run) {
    return std::tuple(run.labels.experiment, run.labels.dataset, run.labels.row_limit);
  };
  using Name = decltype(name_of(runs.front()));
  std::map<Name, std::string> last_digests;
  for (const StoredRun& run : runs) {
    if (!run.error) last_digests[name_of(run)] = run.dataset_digest;
  }

  std::vector<Block> blocks;
  std::map<std::pair<Name, std::string>, std::size_t> places;
  for (const StoredRun& run : runs) {
    const std::string digest = run.error ? last_digests[name_of(run)] : run.dataset_digest;
    const auto [place, is_new] = places.emplace(std::pair(name_of(run), digest), blocks.size());
    if (is_new) blocks.emplace_back();
    blocks[place->second].push_back(&run);
  }
  return blocks;
}

std::string heading(const Block& block, TableContents contents) {
  const Labels& labels = block.front()->labels;
  std::string text = fmt::format("{} on {}", labels.experiment, describe_dataset(labels));
  const auto finished = std::ranges::find_if(block, [](const StoredRun* run) { return !run->error; });
  if (finished != block.end()) {
    text += fmt::format(": {}, data {}", counted((*finished)->instances, "instance"),
                        (*finished)->dataset_digest.substr(0, 8));
  }
  return contents == TableContents::bounds ? "Oracle bounds, not results, for " + text : text;
}

TextRow with_scores(TextRow row, const StoredRun& run, const std::vector<double>& scores, Footnotes& footnotes) {
  for (const double score : scores) row.push_back(fmt::format("{:.4f}", floor_score(score)));
  if (scores.empty()) row.push_back(run.error ? "failed: " + *run.error : "no gold to score against");
  if (!run.labels.stand_ins.empty()) row.push_back("stand-in " + footnotes.mark(describe_stand_ins(run.labels)));
  if (!run.latest) row.emplace_back("(superseded)");
  return row;
}

std::string format_block(const RunReader& reader, const Block& block, std::span<const Metric> metrics,
                         TableContents contents) {
  std::vector<std::size_t> varying;
  std::vector<std::string> shared;
  TextRow header{"run"};
  for (std::size_t axis = 0; axis < axis_names.size(); ++axis) {
    const std::string first = label_on(axis, *block.front());
    if (std::ranges::all_of(block, [&](const StoredRun* run) { return label_on(axis, *run) == first; })) {
      const std::string label = fmt::format("{}: {}", axis_names.at(axis), first);
      if (label != "post_filter: none") shared.push_back(label);
    } else {
      varying.push_back(axis);
      header.emplace_back(axis_names.at(axis));
    }
  }
  if (contents == TableContents::bounds) header.emplace_back("oracle");
  std::ranges::transform(metrics, std::back_inserter(header), short_name);

  std::vector<TextRow> rows{header};
  Footnotes footnotes;
  for (const StoredRun* run : block) {
    TextRow labels{run->id};
    for (const std::size_t axis : varying) labels.push_back(label_on(axis, *run));
    if (contents == TableContents::scores) {
      rows.push_back(with_scores(labels, *run, reader.scores(*run, no_oracle, metrics), footnotes));
      continue;
    }
    for (const Oracle& oracle : oracles) {
      TextRow row = labels;
      row.emplace_back(oracle.name);
      rows.push_back(with_scores(row, *run, reader.scores(*run, row.back(), metrics), footnotes));
    }
  }
  return fmt::format("{}\n{}\n\n{}{}\n", heading(block, contents), fmt::join(shared, ", "), align_columns(rows),
                     footnotes.text());
}

}  // namespace

std::string format_score_table(const RunReader& reader, const std::vector<StoredRun>& runs,
                               std::span<const Metric> metrics, TableContents contents) {
  std::string text;
  for (const Block& block : split_into_blocks(runs)) text += format_block(reader, block, metrics, contents);
  return text + "Pot@K is Potential@K and Top1@K is Accuracy@K@top1. Values are floored to four decimals.\n";
}

std::string describe_dataset(const Labels& labels) {
  return labels.row_limit == 0 ? labels.dataset : fmt::format("{} (first {} only)", labels.dataset, labels.row_limit);
}

std::string describe_stand_ins(const Labels& labels) {
  return labels.stand_ins.empty() ? "" : fmt::format("Stand-ins: {}.", labels.stand_ins);
}

std::string describe_run(const StoredRun& run) {
  const Labels& labels = run.labels;
  return fmt::format("run {} of {} on {}\nmodel: {}, context: {}, filter: {}, ranker: {}{}\n{}{}", run.id,
                     labels.experiment, describe_dataset(labels), labels.model, labels.context, labels.filter,
                     labels.ranker, labels.post_filter == "none" ? "" : ", post_filter: " + labels.post_filter,
                     describe_stand_ins(labels), labels.stand_ins.empty() ? "" : "\n");
}

}  // namespace lexgrid
