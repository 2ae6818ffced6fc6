#include "strategies/system.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "core/suggest.h"

namespace lexgrid {
namespace {

/// A word that is empty, or holds a tab or a line end, cannot stand in a cell of a submission.
class DropBlanks : public Filter {
 public:
  CandidateList apply(const Instance& /*instance*/, CandidateList candidates) const override {
    std::erase_if(candidates, [](const Candidate& candidate) {
      return candidate.word.empty() || candidate.word.find_first_of("\t\r\n") != std::string::npos;
    });
    return candidates;
  }
};

/// Keeps the columns that were asked for, and names each as `name` or `name: column`.
FeatureTable requested_columns(const FeatureTable& all, const FeatureRequest& request) {
  FeatureTable table;
  if (request.column) {
    const auto wanted =
        request.column->empty() ? all.begin() : std::ranges::find(all, *request.column, &FeatureColumn::name);
    if (wanted == all.end()) {
      throw Error("the feature {} has {}", request.name,
                  all.size() == 1 ? "one column, so write its name alone"
                                  : "an " + unknown_name("column", *request.column, names_of(all)));
    }
    table.emplace_back(*wanted).name = *request.column;
  } else {
    table = all;
  }
  for (FeatureColumn& column : table) column.name = request.name + (column.name.empty() ? "" : ": " + column.name);
  return table;
}

Description describe_pool(const Pool& pool, std::span<const UsedFeature> features) {
  if (pool.words.empty()) return {};
  Description description{pool.words};
  // A ranker may ask for several columns of one feature.
  std::map<const Feature*, FeatureTable> tables;
  for (const auto& [request, feature] : features) {
    if (!tables.contains(feature)) tables[feature] = feature->describe(pool);
    description.by_feature.push_back(requested_columns(tables[feature], request));
  }
  return description;
}

/// The work of one system on one instance.
class InstanceWork {
 public:
  /// `generated` is what features take for the generators' lists.
  InstanceWork(const System& system, const Instance& instance, const Lists& generated)
      : system_(system), instance_(instance), generated_(generated) {}

  /// Applies one filter to each list, and returns what it changed.
  FilterTrace filter(const System::FilterLink& link, Lists& lists) const {
    FilterTrace trace{link.name};
    Lists kept;
    for (const CandidateList& list : lists) {
      CandidateList& own = kept.emplace_back(link.filter->apply(instance_, list));
      if (!link.features.empty()) drop_by_features(link, own);
      trace.record(kept.size() - 1, list, own);
    }
    lists = std::move(kept);
    return trace;
  }

  /// Runs these rankers one after another, and calls `order` for each with the words that it is to reorder.
  template <typename Order>
  Lists rank(std::span<const System::RankerLink> links, const Order& order) const {
    Lists lists;
    for (const System::RankerLink& link : links) {
      const Lists& incoming = lists.empty() ? generated_ : lists;
      CandidateList ordered;
      if (link.top == 0) {
        ordered = order(link, incoming);
      } else {
        const auto [head, rest] = split_at_top(incoming, link.top);
        ordered = order(link, head);
        ordered.insert(ordered.end(), rest.begin(), rest.end());
      }
      lists.clear();
      lists.push_back(std::move(ordered));
    }
    return lists;
  }

  Pool pool_of(const Lists& lists) const { return {instance_, merge_by_turns(lists), generated_, system_.generators}; }

  /// `scored` gets what the ranker's features said.
  CandidateList order(const System::RankerLink& link, const Lists& lists, Description& scored) const {
    scored = {};
    if (link.features.empty()) return link.ranker->rank(instance_, lists);
    const Pool pool = pool_of(lists);
    scored = describe_pool(pool, link.features);
    return pool.words.empty() ? CandidateList() : link.ranker->rank_by_features(pool, scored.all_columns());
  }

 private:
  void drop_by_features(const System::FilterLink& link, CandidateList& list) const {
    const Pool pool(instance_, list, generated_, system_.generators);
    const FeatureTable table = describe_pool(pool, link.features).all_columns();
    std::unordered_set<std::string_view> dropped;
    for (std::size_t word = 0; word < pool.words.size(); ++word) {
      if (!link.filter->keeps(table, word)) dropped.insert(pool.words[word]);
    }
    std::erase_if(list, [&](const Candidate& candidate) { return dropped.contains(candidate.word); });
  }

  /// Returns the lists with their first words alone, and the other words as one list. Several lists take turns.
  std::pair<Lists, CandidateList> split_at_top(Lists lists, std::size_t top) const {
    const CandidateList all = merge_by_turns(lists);
    std::unordered_set<std::string_view> first;
    auto end = all.begin();
    for (std::size_t taken = 0; end != all.end() && taken < top; ++end) {
      first.insert(end->word);
      if (!instance_.is_target(end->word)) ++taken;
    }
    for (CandidateList& list : lists)
      std::erase_if(list, [&](const Candidate& candidate) { return !first.contains(candidate.word); });
    return {std::move(lists), CandidateList(end, all.end())};
  }

  const System& system_;
  const Instance& instance_;
  const Lists& generated_;
};

void drop_repeats(Lists& lists) {
  for (CandidateList& list : lists) list = merge({&list, 1});
}

}  // namespace

FeatureTable Description::all_columns() const {
  FeatureTable all;
  for (const FeatureTable& table : by_feature) all.insert(all.end(), table.begin(), table.end());
  return all;
}

System::Filtered System::filter(const Instance& instance, std::span<const Generation* const> generations,
                                std::size_t row) const {
  if (!can_answer(instance)) return {Lists(generations.size())};
  Filtered filtered;
  for (const Generation* generation : generations) {
    const std::span proposed(generation->proposals[row].candidates);
    const auto taken = proposed.first(std::min(candidates, proposed.size()));
    filtered.lists.emplace_back(taken.begin(), taken.end());
  }
  number_candidates(filtered.lists);

  static const DropBlanks drop_blanks;
  const InstanceWork work(*this, instance, filtered.lists);
  filtered.traces.push_back(work.filter({Trace::blank_filter, &drop_blanks}, filtered.lists));
  for (const FilterLink& link : filters) filtered.traces.push_back(work.filter(link, filtered.lists));
  drop_repeats(filtered.lists);
  return filtered;
}

System::Answer System::rank(const Instance& instance, const Lists& lists) const {
  Answer answer;
  if (!can_answer(instance)) return answer;
  const InstanceWork work(*this, instance, lists);
  Lists ranked = work.rank(rankers, [&](const RankerLink& link, const Lists& incoming) {
    return work.order(link, incoming, answer.scored);
  });
  answer.words = words_of(ranked.front());
  if (!post_filters.empty()) {
    Lists filtered = ranked;
    std::erase_if(filtered.front(), [&](const Candidate& candidate) { return candidate.word == instance.target; });
    // Filters trace their changes by these places.
    for (std::size_t place = 0; place < filtered.front().size(); ++place) filtered.front()[place].origin = place;
    for (const FilterLink& link : post_filters) answer.post_filter_traces.push_back(work.filter(link, filtered));
    drop_repeats(filtered);
    answer.words = words_of(filtered.front());
  }
  std::erase(answer.words, instance.target);
  answer.ranked = std::move(ranked.front());
  answer.ranked.resize(std::min(Trace::shown, answer.ranked.size()));
  return answer;
}

std::vector<std::string> System::order(const Instance& instance, const Lists& lists) const {
  if (!can_answer(instance)) return {};
  const InstanceWork work(*this, instance, lists);
  Description unused;
  Lists ranked = work.rank(
      rankers, [&](const RankerLink& link, const Lists& incoming) { return work.order(link, incoming, unused); });
  ranked.push_back(merge_by_turns(lists));
  return words_of(merge(ranked));
}

Description System::describe(const Instance& instance, const Lists& lists) const {
  Description description;
  const InstanceWork work(*this, instance, lists);
  work.rank(rankers, [&](const RankerLink& link, const Lists& incoming) {
    if (&link != &rankers.back()) return work.order(link, incoming, description);
    description = describe_pool(work.pool_of(incoming), link.features);
    return CandidateList();
  });
  return description;
}

}  // namespace lexgrid
