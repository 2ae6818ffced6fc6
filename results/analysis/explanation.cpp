#include "results/analysis/explanation.h"

#include <algorithm>
#include <utility>

#include <fmt/ranges.h>

#include "core/text.h"
#include "metrics/oracle.h"
#include "results/analysis/percent.h"
#include "results/store/stored_lists.h"
#include "results/tables/sheet.h"

namespace lexgrid {
namespace {

constexpr std::size_t submitted_words = 10;

std::string joined(const std::vector<std::string>& items) {
  return items.empty() ? "-" : fmt::to_string(fmt::join(items, "  "));
}

std::string describe_removed(std::size_t removed, std::size_t all) {
  return fmt::format("{} of {} removed ({})", removed, all, all == 0 ? "-" : percent(removed, all));
}

class Explanation {
 public:
  Explanation(const Dataset& dataset, std::size_t row)
      : dataset_(dataset), row_(row), instance_(dataset.instances.at(row)) {
    add("sentence", instance_.sentence);
    add("target", instance_.span ? instance_.target : instance_.target + ", which the sentence lacks");
    if (!dataset.has_gold()) return;
    std::vector<std::string> words;
    for (const auto& [word, votes] : dataset.gold[row].words()) words.push_back(fmt::format("{} ({})", word, votes));
    add("gold", joined(words));
  }

  void add_generator(std::size_t number, const std::string& label, const Proposal& proposal) {
    add_section(fmt::format("generator {}", number), label);
    if (!proposal.prompt.empty()) add(proposal.shortened ? "  prompt, cut" : "  prompt", proposal.prompt);
    add("  candidates", marked_words(words_of(proposal.candidates)));
  }

  void add_filter(const std::string& role, const FilterTrace& filter) {
    add_section(role, filter.filter + ": " + describe_removed(filter.dropped(), filter.seen));
    std::vector<std::string> removed;
    std::vector<std::string> respelt;
    for (const Edit& edit : filter.edits) {
      auto& items = edit.to.empty() ? removed : respelt;
      const std::string item = edit.to.empty() ? marked(edit.from) : marked(edit.from) + " > " + marked(edit.to);
      if (std::ranges::find(items, item) == items.end()) items.push_back(item);
    }
    if (!removed.empty()) add("  removed", joined(removed));
    if (!respelt.empty()) add("  respelt", joined(respelt));
  }

  void add_votes(std::span<const CandidateList> lists) {
    CandidateList words = merge(lists);
    for (Candidate& word : words) word.scores = {{"votes", static_cast<double>(word.generators.size())}};
    sort_by_score(words, "votes");
    words.resize(std::min(words.size(), Trace::shown));
    add("  votes then", with_scores(words));
  }

  void add_ranker(const std::string& label, const CandidateList& ranked) {
    add_section("ranker", label);
    add("  first words", with_scores(ranked));
  }

  void add_predictions(std::vector<std::string> words) {
    words.resize(std::min(words.size(), submitted_words));
    add_section("predictions", marked_words(words));
  }

  void add_ranking(const std::vector<std::string>& words) { add("given candidates", marked_words(words)); }

  void add_oracle(std::span<const CandidateList> lists, const CandidateList& selected) {
    if (!dataset_.has_gold()) return;
    const std::size_t all = count_candidates(lists);
    const std::size_t removed = all - count_candidates(keep_gold(lists, dataset_, row_));
    add_section("oracle", "selection: " + describe_removed(removed, all));
    add("  ranked then", with_scores(selected));
  }

  std::string text() const {
    return fmt::format("{}\n{}[word] is the target, which is never scored.\n", format_listing(rows_),
                       dataset_.has_gold() ? "word* is gold. " : "");
  }

 private:
  /// A value of several lines, such as a chat prompt, takes a row for each.
  void add(std::string name, const std::string& value) {
    for (const std::string_view line : split(value, '\n'))
      rows_.push_back({std::exchange(name, ""), std::string(line)});
  }

  void add_section(const std::string& name, const std::string& value) {
    rows_.emplace_back();
    add(name, value);
  }

  std::string marked(const std::string& word) const {
    if (word == instance_.target) return '[' + word + ']';
    if (word.empty() || trim(word) != word) return fmt::format("{:?}", word);
    const bool is_gold =
        dataset_.has_gold() && dataset_.gold[row_].votes_for(word) + dataset_.votes_for(row_, word) > 0;
    return is_gold ? word + '*' : word;
  }

  std::string marked_words(std::vector<std::string> words) const {
    for (std::string& word : words) word = marked(word);
    return joined(words);
  }

  std::string with_scores(const CandidateList& candidates) const {
    std::vector<std::string> items;
    for (const Candidate& candidate : candidates) {
      std::vector<std::string> scores;
      scores.reserve(candidate.scores.size());
      for (const auto& [name, value] : candidate.scores) {
        scores.push_back(name == "votes" ? fmt::to_string(value) : fmt::format("{} {:.3g}", name, value));
      }
      items.push_back(marked(candidate.word) + (scores.empty() ? "" : fmt::format(" ({})", fmt::join(scores, ", "))));
    }
    return joined(items);
  }

  const Dataset& dataset_;
  std::size_t row_;
  const Instance& instance_;
  std::vector<TextRow> rows_;
};

}  // namespace

std::string explain_instance(const RunReader& reader, const StoredRun& run, const Dataset& dataset, std::size_t place) {
  Explanation explanation(dataset, place);
  if (run.origin == Origin::imported) {
    explanation.add_predictions(reader.predictions(run).at(place));
    return explanation.text();
  }
  const std::vector<Generation> generations = reader.generations(run, place);
  const std::vector<std::string> labels = run.generator_labels();
  for (std::size_t i = 0; i < generations.size(); ++i) {
    explanation.add_generator(i + 1, labels.at(i), generations[i].proposals.front());
  }

  const Trace trace = reader.traces(run, place).at(0);
  auto lists = proposed_lists(generations, 0);
  for (const FilterTrace& filter : trace.filters) {
    if (filter.filter == Trace::blank_filter && filter.edits.empty()) continue;
    filter.replay(lists);
    explanation.add_filter("filter", filter);
    if (lists.size() > 1) explanation.add_votes(lists);
  }
  explanation.add_ranker(run.labels.ranker, trace.ranked);
  for (const FilterTrace& filter : trace.post_filters) explanation.add_filter("post filter", filter);
  explanation.add_predictions(reader.predictions(run).at(place));
  if (trace.substitution.ranking) explanation.add_ranking(*trace.substitution.ranking);
  explanation.add_oracle(filtered_lists(proposed_lists(generations, 0), trace), trace.selected);
  return explanation.text();
}

}  // namespace lexgrid
