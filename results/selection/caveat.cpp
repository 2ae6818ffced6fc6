#include "results/selection/caveat.h"

#include <algorithm>

#include <fmt/format.h>

namespace lexgrid {
namespace {

Caveat chosen_on_test(std::string note) {
  return {"chosen on test", std::move(note), "Chosen on the test data."};
}

Caveat superseded_caveat(const StoredRun& run) {
  std::string note = run.is_outside_grid ? "Not in the grid of its experiment's file as it is now."
                                         : "Superseded by a later run of its experiment.";
  if (!run.changed_input.empty()) note = fmt::format("Made before a change to {}.", run.changed_input);
  return {"superseded", note, "Superseded run."};
}

}  // namespace

void add_caveats(Caveats& caveats, const Caveats& more) {
  for (const Caveat& caveat : more) {
    if (std::ranges::find(caveats, caveat) == caveats.end()) caveats.push_back(caveat);
  }
}

Caveats caveats_of(const StoredRun& run) {
  const Labels& labels = run.labels;
  Caveats caveats;
  if (run.error) caveats.push_back({"failed", "Failed: " + *run.error + '.', "The run failed."});
  if (run.origin == Origin::quoted) {
    const std::string task = labels.experiment.substr(0, labels.experiment.rfind(' '));
    caveats.push_back({"quoted", fmt::format("Quoted from the {} leaderboard, not run.", task),
                       fmt::format("Quoted from {}.", task)});
  }
  if (run.has_scores_only()) {
    caveats.push_back({"scores only",
                       "Its gold is gated and was withheld, so its scores cannot be checked or tested here.",
                       "Gold withheld."});
  }
  for (std::string& sentence : run.lacks())
    caveats.push_back({"lacks", std::move(sentence), "A resource is lacking in this language."});
  if (!labels.stand_ins.empty()) caveats.push_back(stand_in_caveat(describe_stand_ins(labels)));
  if (labels.row_limit > 0) {
    caveats.push_back({"partial", fmt::format("Only the first {} rows of {}.", labels.row_limit, labels.dataset),
                       fmt::format("First {} instances only.", labels.row_limit)});
  }
  constexpr const char* unanswered = "Some instances have no answer, and score zero.";
  if (run.missing_rows > 0 && !run.error) {
    caveats.push_back(
        {"partial", fmt::format("Its file has no words for {} of the {} instances.", run.missing_rows, run.instances),
         unanswered});
  }
  if (run.unanswered_rows > run.missing_rows && !run.error) {
    caveats.push_back(
        {"unanswered",
         fmt::format("No answer for {} of the {} instances, which score zero.", run.unanswered_rows, run.instances),
         unanswered});
  }
  if (std::ranges::find(run.tags, chosen_on_test_tag) != run.tags.end())
    caveats.push_back(chosen_on_test("Its settings were chosen on the data that it is scored on."));
  if (!run.changed_input.empty() || !run.latest) caveats.push_back(superseded_caveat(run));
  return caveats;
}

Caveat stand_in_caveat(std::string note) {
  return {"stand-in", std::move(note), "Run with stand-in models or resources."};
}

Caveat bound_caveat(const std::string& oracle) {
  return {"bound", fmt::format("A bound from the {} oracle, not a result.", oracle), "Oracle bound, not a result."};
}

Caveat chosen_caveat(std::size_t chosen, std::size_t among, const std::string& metric) {
  return chosen_on_test(fmt::format("The best {}of {} by {} on the data that it is scored on.",
                                    chosen == 1 ? "" : fmt::format("{} ", chosen), among, metric));
}

std::string describe_run(const StoredRun& run) {
  const Labels& labels = run.labels;
  std::string heading = fmt::format("run {}{} of {} on {}\n", run.id, run.name.empty() ? "" : " (" + run.name + ')',
                                    labels.experiment, describe_dataset(labels));
  if (run.origin == Origin::grid) {
    heading +=
        fmt::format("model: {}, context: {}, filter: {}, ranker: {}{}{}\n", labels.model, labels.context, labels.filter,
                    labels.ranker, labels.post_filter == "none" ? "" : ", post_filter: " + labels.post_filter,
                    labels.precision == full_precision ? "" : ", precision: " + labels.precision);
  }
  for (const Caveat& caveat : caveats_of(run)) heading += caveat.note + '\n';
  return heading;
}

}  // namespace lexgrid
