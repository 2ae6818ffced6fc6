#include <cmath>
#include <numeric>
#include <unordered_map>

#include "core/text.h"
#include "strategies/features/pool/groups.h"
#include "strategies/generation/generator.h"

namespace lexgrid {
namespace {

using enum FeatureTable::Trend;

/// Beyond any list's end.
constexpr double absent = 2000;

/// Each word's place in the list, from 1.
std::vector<double> places_in(const CandidateList& list, const std::vector<std::string>& words) {
  std::unordered_map<std::string_view, double> places;
  for (const Candidate& candidate : list) places.emplace(candidate.word, static_cast<double>(places.size() + 1));
  std::vector<double> found(words.size());
  std::ranges::transform(words, found.begin(),
                         [&](const std::string& word) { return places.contains(word) ? places.at(word) : absent; });
  return found;
}

double score_of(const Candidate& candidate, const std::string& name) {
  const auto found = candidate.scores.find(name);
  return found == candidate.scores.end() ? NAN : found->second;
}

/// The generator's score for every word, or failing that for the words of its own list.
std::vector<double> log_probabilities(const Pool& pool, std::size_t generator) {
  const std::vector<double> places = places_in(pool.lists[generator], pool.words);
  const std::string name = log_probability_name(generator);
  std::vector<double> scores(places.size());
  for (std::size_t i = 0; i < scores.size(); ++i) {
    scores[i] = score_of(pool.candidates[i], name);
    if (!std::isnan(scores[i]) || places[i] == absent) continue;
    const double probability = score_of(pool.lists[generator][static_cast<std::size_t>(places[i]) - 1], "probability");
    if (probability > 0) scores[i] = std::log(probability);
  }
  return scores;
}

/// Sums over the same number of masks compare best.
std::vector<double> among_same_length(const Pool& pool, std::size_t generator, std::vector<double> scores) {
  const std::string name = pieces_name(generator);
  const auto length = [&](std::size_t word) { return std::fmax(1, score_of(pool.candidates[word], name)); };
  std::map<double, double> best;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    double& own = best.try_emplace(length(i), NAN).first->second;
    own = std::fmax(own, scores[i]);
  }
  for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = best.at(length(i)) - scores[i];
  return scores;
}

void add_generators(const Pool& pool, FeatureTable& table) {
  std::vector<double> sums(pool.words.size());
  std::vector<double> sums_by_length(pool.words.size());
  for (std::size_t generator = 0; generator < pool.lists.size(); ++generator) {
    const std::string name = fmt::format("generator {}: ", generator + 1);
    const std::vector<double> scores = log_probabilities(pool, generator);
    table.add(name + "place in its list", falling, places_in(pool.lists[generator], pool.words));
    table.add_relative(name + "log-probability", scores);
    const std::vector<double> gaps = among_same_length(pool, generator, scores);
    table.add(name + "below the best of its length", falling, gaps);
    const std::string pieces = pieces_name(generator);
    table.add(name + "pieces", any, [&](std::size_t word) { return score_of(pool.candidates[word], pieces); });
    const std::string scored = log_probability_name(generator);
    for (std::size_t i = 0; i < sums.size(); ++i) {
      if (!pool.candidates[i].scores.contains(scored)) continue;
      sums[i] += scores[i];
      sums_by_length[i] -= gaps[i];
    }
  }
  table.add_relative("generators: sum within its length", sums_by_length);
  table.add_relative("generators: sum of log-probabilities", sums);
  table.add_relative("generators: share", pool.shares);
  table.add("generators: votes", rising,
            [&](std::size_t word) { return static_cast<double>(pool.candidates[word].generators.size()); });
}

}  // namespace

Pool::Pool(const Instance& of, std::span<const CandidateList> generated)
    : instance(of), lists(generated), candidates(merge_by_turns(lists)) {
  const std::string target = caseless(instance.target, instance.language);
  std::erase_if(candidates,
                [&](const Candidate& candidate) { return caseless(candidate.word, instance.language) == target; });
  words = words_of(candidates);
  shares.resize(words.size());
  for (const CandidateList& list : lists) {
    const std::vector<double> places = places_in(list, words);
    for (std::size_t i = 0; i < words.size(); ++i) shares[i] += 1 / (5 + places[i]);
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;

  constexpr std::size_t most_leaders = 10;
  leaders.resize(words.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  std::ranges::stable_sort(leaders, std::greater(), [&](std::size_t word) { return shares[word]; });
  leaders.resize(std::min(most_leaders, leaders.size()));
}

FeatureGroup generator_features() {
  return {"generators", {}, [](const Parameters& /*parameters*/, Runtime& /*runtime*/) -> FeatureGroup::Add {
            return add_generators;
          }};
}

}  // namespace lexgrid
