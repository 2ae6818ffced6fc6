#include "results/analysis/analysis.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/text.h"
#include "metrics/oracle.h"
#include "results/store/stored_lists.h"
#include "results/text_table.h"

namespace lexgrid {
namespace {

struct StepCounts {
  std::string name;
  std::size_t seen = 0;
  std::size_t dropped = 0;
  std::size_t respelt = 0;

  TextRow row() const {
    return {name, std::to_string(seen), std::to_string(dropped), percent(dropped, seen), std::to_string(respelt)};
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

/// How many words each set of generators proposed, apart for right words and wrong ones.
class Agreement {
 public:
  void add(std::span<const CandidateList> lists, const Instance& instance, const Gold& gold) {
    for (const Candidate& candidate : merge(lists)) {
      if (candidate.word == instance.target) continue;
      Words& words = by_proposers_[candidate.generators];
      ++(gold.votes_for(candidate.word) > 0 ? words.right : words.wrong);
    }
  }

  std::string by_votes(std::size_t generators) const {
    const Words all = count([](const Proposers& /*any*/) { return true; });
    std::vector<TextRow> rows{
        {"proposed by", "right words", "of all right", "wrong words", "of all wrong", "share right"}};
    for (std::size_t votes = generators; votes > 0; --votes) {
      const auto [right, wrong] = count([&](const Proposers& proposers) { return proposers.size() == votes; });
      rows.push_back({std::to_string(votes), std::to_string(right), percent(right, all.right), std::to_string(wrong),
                      percent(wrong, all.wrong), percent(right, right + wrong)});
    }
    return align_columns(rows, "  ");
  }

  std::string by_pairs(std::size_t generators) const {
    std::vector<TextRow> rows{{"generators", "right words", "wrong words"}};
    for (std::size_t first = 0; first < generators; ++first) {
      for (std::size_t second = first + 1; second < generators; ++second) {
        const auto present = [&](const Proposers& proposers) {
          return std::ranges::count(proposers, first) + std::ranges::count(proposers, second);
        };
        const Words both = count([&](const Proposers& proposers) { return present(proposers) == 2; });
        const Words either = count([&](const Proposers& proposers) { return present(proposers) > 0; });
        rows.push_back({fmt::format("{} and {}", first + 1, second + 1), percent(both.right, either.right),
                        percent(both.wrong, either.wrong)});
      }
    }
    return align_columns(rows, "  ");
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

std::string format_agreement(const Agreement& agreement, const std::vector<std::string>& generators) {
  std::string text = "Agreement, after the filters and without the target\n";
  for (std::size_t i = 0; i < generators.size(); ++i) text += fmt::format("  generator {}: {}\n", i + 1, generators[i]);
  return fmt::format("{}\n{}\n  Of the words that either of two generators proposed, those that both did:\n{}", text,
                     agreement.by_votes(generators.size()), agreement.by_pairs(generators.size()));
}

}  // namespace

std::string analyze_gold(const Dataset& dataset, const std::function<bool(std::string_view)>& is_one_token) {
  if (!dataset.has_gold()) return {};
  std::size_t votes = 0;
  std::size_t multiword = 0;
  std::size_t untold = 0;
  const auto add = [&](const std::string& word, std::size_t count) {
    votes += count;
    const bool has_spaces = split_at_spaces(word).size() > 1;
    const bool needs_tokenizer = !has_spaces && has_unspaced_script(word);
    if (needs_tokenizer && !is_one_token) {
      untold += count;
    } else if (has_spaces || (needs_tokenizer && !is_one_token(word))) {
      multiword += count;
    }
  };
  for (std::size_t i = 0; i < dataset.gold.size(); ++i) {
    add(dataset.instances[i].target, dataset.gold[i].target_votes());
    for (const auto& [word, count] : dataset.gold[i].words()) add(word, count);
  }
  const std::string heading = "Multiword gold, which one mask cannot give\n  ";
  if (untold > 0) return heading + "In a script without spaces, that cannot be told without the run's masked model.\n";
  return heading + fmt::format("{}: {} of {}\n", percent(multiword, votes), multiword, counted(votes, "vote"));
}

std::string analyze_candidates(const RunReader& reader, const StoredRun& run, const Dataset& dataset) {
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
    oracle.dropped += count_candidates(lists) - count_candidates(keep_gold(lists, dataset.gold[i]));
    agreement.add(lists, dataset.instances[i], dataset.gold[i]);
  }

  std::vector<TextRow> rows{{"step", "given", "removed", "share", "respelt"}};
  for (const StepCounts& step : filters) {
    if (step.name != Trace::blank_filter || step.dropped > 0) rows.push_back(step.row());
  }
  for (const StepCounts& step : post_filters) rows.push_back(step.row());
  if (dataset.has_gold()) rows.push_back(oracle.row());
  std::string removed = "Candidates removed\n" + align_columns(rows, "  ");
  if (!dataset.has_gold() || generations.size() < 2) return removed;
  return removed + '\n' + format_agreement(agreement, run.generator_labels());
}

}  // namespace lexgrid
