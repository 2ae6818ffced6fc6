#include "results/analysis/analysis.h"

#include <algorithm>
#include <initializer_list>
#include <map>

#include <fmt/format.h>

#include "core/text.h"
#include "metrics/oracle.h"
#include "results/analysis/percent.h"
#include "results/store/stored_lists.h"

namespace lexgrid {
namespace {

/// Returns a column of labels, followed by numeric ones.
std::vector<SheetColumn> count_columns(const char* label, std::initializer_list<const char*> counts) {
  std::vector<SheetColumn> columns{{label}};
  for (const char* name : counts) columns.push_back({.name = name, .numeric = true});
  return columns;
}

struct StepCounts {
  std::string name;
  std::size_t seen = 0;
  std::size_t dropped = 0;
  std::size_t respelt = 0;

  SheetRow row() const {
    return plain_row(
        {name, std::to_string(seen), std::to_string(dropped), percent(dropped, seen), std::to_string(respelt)});
  }
};

void add_chain(std::vector<StepCounts>& steps, std::span<const FilterTrace> chain, std::string_view suffix) {
  steps.resize(std::max(steps.size(), chain.size()));
  for (std::size_t i = 0; i < chain.size(); ++i) {
    steps[i].name = fmt::format("{}{}", chain[i].filter, suffix);
    steps[i].seen += chain[i].seen;
    steps[i].dropped += chain[i].dropped();
    steps[i].respelt += chain[i].edits.size() - chain[i].dropped();
  }
}

/// Counts the right and the wrong words that each set of generators proposed.
class Agreement {
 public:
  void add(std::span<const CandidateList> lists, const Dataset& dataset, std::size_t row) {
    for (const Candidate& candidate : merge(lists)) {
      if (candidate.word == dataset.instances[row].target) continue;
      Words& words = by_proposers_[candidate.generators];
      ++(dataset.votes_for(row, candidate.word) > 0 ? words.right : words.wrong);
    }
  }

  Sheet by_votes(std::size_t generators) const {
    const Words all = count([](const Proposers& /*any*/) { return true; });
    Sheet sheet{.title = "Agreement, after the filters and without the target",
                .columns = count_columns(
                    "proposed by", {"right words", "of all right", "wrong words", "of all wrong", "share right"})};
    for (std::size_t votes = generators; votes > 0; --votes) {
      const auto [right, wrong] = count([&](const Proposers& proposers) { return proposers.size() == votes; });
      sheet.rows.push_back(
          plain_row({std::to_string(votes), std::to_string(right), percent(right, all.right), std::to_string(wrong),
                     percent(wrong, all.wrong), percent(right, right + wrong)}));
    }
    return sheet;
  }

  Sheet by_pairs(std::size_t generators) const {
    Sheet sheet{.title = "Of the words that either of two generators proposed, those that both did",
                .columns = count_columns("generators", {"right words", "wrong words"})};
    for (std::size_t first = 0; first < generators; ++first) {
      for (std::size_t second = first + 1; second < generators; ++second) {
        const auto present = [&](const Proposers& proposers) {
          return std::ranges::count(proposers, first) + std::ranges::count(proposers, second);
        };
        const Words both = count([&](const Proposers& proposers) { return present(proposers) == 2; });
        const Words either = count([&](const Proposers& proposers) { return present(proposers) > 0; });
        sheet.rows.push_back(plain_row({fmt::format("{} and {}", first + 1, second + 1),
                                        percent(both.right, either.right), percent(both.wrong, either.wrong)}));
      }
    }
    return sheet;
  }

 private:
  using Proposers = std::vector<std::size_t>;

  struct Words {
    std::size_t right = 0;
    std::size_t wrong = 0;
  };

  template <typename Predicate>
  Words count(const Predicate& wanted) const {
    Words total;
    for (const auto& [proposers, words] : by_proposers_) {
      if (wanted(proposers)) total = {total.right + words.right, total.wrong + words.wrong};
    }
    return total;
  }

  std::map<Proposers, Words> by_proposers_;
};

}  // namespace

std::vector<Sheet> analyze_gold(const Dataset& dataset, const std::function<bool(std::string_view)>& is_one_token) {
  if (!dataset.has_gold()) return {};
  std::size_t votes = 0;
  std::size_t multiword = 0;
  std::size_t undecided = 0;
  const auto add = [&](const std::string& word, std::size_t count) {
    votes += count;
    const bool has_spaces = split_at_spaces(word).size() > 1;
    const bool needs_tokenizer = !has_spaces && has_unspaced_script(word);
    if (needs_tokenizer && !is_one_token) {
      undecided += count;
    } else if (has_spaces || (needs_tokenizer && !is_one_token(word))) {
      multiword += count;
    }
  };
  for (std::size_t i = 0; i < dataset.gold.size(); ++i) {
    add(dataset.instances[i].target, dataset.gold[i].target_votes());
    for (const auto& [word, count] : dataset.gold[i].words()) add(word, count);
  }
  Sheet sheet{.title = "Multiword gold, which one mask cannot give",
              .columns = count_columns("gold", {"share", "votes", "of"})};
  if (undecided > 0) {
    sheet.rows.push_back(plain_row({"multiword", "", "", std::to_string(votes)}));
    sheet.notes.emplace_back("In a script without spaces, that cannot be told without the run's masked model.");
  } else {
    sheet.rows.push_back(
        plain_row({"multiword", percent(multiword, votes), std::to_string(multiword), std::to_string(votes)}));
  }
  return {sheet};
}

std::vector<Sheet> analyze_candidates(const RunReader& reader, const StoredRun& run, const Dataset& dataset) {
  if (run.origin == Origin::imported) return {};
  const std::vector<Generation> generations = reader.generations(run);
  const std::vector<Trace> traces = reader.traces(run);
  std::vector<StepCounts> filters;
  std::vector<StepCounts> post_filters;
  StepCounts oracle{"selection oracle, on what the ranker got"};
  Agreement agreement;
  for (std::size_t i = 0; i < traces.size(); ++i) {
    add_chain(filters, traces[i].filters, "");
    add_chain(post_filters, traces[i].post_filters, ", after the ranker");
    if (!dataset.has_gold()) continue;
    const auto lists = filtered_lists(proposed_lists(generations, i), traces[i]);
    oracle.seen += count_candidates(lists);
    oracle.dropped += count_candidates(lists) - count_candidates(keep_gold(lists, dataset, i));
    agreement.add(lists, dataset, i);
  }

  Sheet removed{.title = "Candidates removed",
                .columns = count_columns("step", {"given", "removed", "share", "respelt"})};
  for (const StepCounts& step : filters) {
    if (step.name != Trace::blank_filter || step.dropped > 0) removed.rows.push_back(step.row());
  }
  for (const StepCounts& step : post_filters) removed.rows.push_back(step.row());
  if (dataset.has_gold()) removed.rows.push_back(oracle.row());
  if (!dataset.has_gold() || generations.size() < 2) return {removed};

  Sheet pairs = agreement.by_pairs(generations.size());
  for (const std::string& label : run.generator_labels()) {
    pairs.notes.push_back(fmt::format("Generator {}: {}.", pairs.notes.size() + 1, label));
  }
  return {removed, agreement.by_votes(generations.size()), pairs};
}

}  // namespace lexgrid
