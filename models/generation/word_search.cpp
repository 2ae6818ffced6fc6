#include "models/generation/word_search.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace lexgrid {
namespace {

constexpr std::size_t most_beginnings = 2048;
constexpr std::size_t most_continuations = 256;
constexpr std::size_t most_words_in_phrase = 3;
/// So many beginnings are extended in one pass. Fewer would leave a CPU waiting for the weights.
constexpr std::size_t beginnings_in_a_pass = 32;

/// Some tokens after the prompt, which the tree has.
struct Beginning {
  std::vector<TokenId> pieces;
  double log_probability = 0;
  PromptTree::Place place;
};

/// One more token after a beginning, which is given by its place in a list of them.
struct Continuation {
  std::size_t beginning = 0;
  TokenId token = 0;
};

/// Likeliest first. Ties keep the order in which they were put in.
template <typename Value>
using ByProbability = std::multimap<double, Value, std::greater<>>;

Beginning extended(const Slot& slot, const Beginning& shorter, TokenId token, double log_probability) {
  Beginning longer{shorter.pieces, log_probability, slot.tree().add(shorter.place.node, token)};
  longer.pieces.push_back(token);
  return longer;
}

/// How many words follow the first in these pieces.
std::size_t further_words(const Slot& slot, std::span<const TokenId> pieces) {
  if (pieces.empty()) return 0;
  const auto starts_word = [&](TokenId id) { return slot.word_tokens().parts[id] == 0; };
  return static_cast<std::size_t>(std::ranges::count_if(pieces.subspan(1), starts_word));
}

class BestFirstSearch {
 public:
  explicit BestFirstSearch(const Slot& slot) : slot_(slot), beginnings_{{.place = slot.tree().start(slot.prompt())}} {
    const auto first = slot.tree().run()->likeliest(most_beginnings, slot.first_pieces());
    offer(0, first.front());
  }

  /// Whether the first `count` words can no longer change.
  bool is_settled(std::size_t count) const {
    if (frontier_.empty() || beginnings_.size() > most_beginnings) return true;
    return std::cmp_greater_equal(std::distance(words_.begin(), words_.upper_bound(frontier_.begin()->first)), count);
  }

  void advance() {
    const std::size_t first = beginnings_.size();
    for (; !frontier_.empty() && beginnings_.size() < first + beginnings_in_a_pass;
         frontier_.erase(frontier_.begin())) {
      const auto [log_probability, next] = *frontier_.begin();
      beginnings_.push_back(extended(slot_, beginnings_[next.beginning], next.token, log_probability));
    }
    const auto next = slot_.tree().run();
    const std::vector<float> ends = next->any_of(slot_.end_tokens());
    const WordTokens& tokens = slot_.word_tokens();
    const auto likeliest =
        next->likeliest(most_continuations, slot_.end() == SlotEnd::answer ? tokens.starts_and_parts : tokens.parts);
    for (std::size_t row = 0; row < ends.size(); ++row) {
      const Beginning& beginning = beginnings_[first + row];
      if (const std::string word = slot_.word_of(beginning.pieces); !word.empty())
        words_.emplace(beginning.log_probability + (slot_.needs_end_token(word) ? ends[row] : 0), word);
      offer(first + row, likeliest[row]);
    }
  }

  CandidateList words(std::size_t count) const {
    CandidateList list;
    for (const auto& [log_probability, word] : words_) {
      if (list.size() < count) list.push_back({.word = word, .scores = {{"probability", std::exp(log_probability)}}});
    }
    return list;
  }

 private:
  void offer(std::size_t place, std::span<const ScoredToken> tokens) {
    const Beginning& beginning = beginnings_[place];
    if (beginning.pieces.size() >= slot_.room()) return;
    const bool is_full = further_words(slot_, beginning.pieces) + 1 >= most_words_in_phrase;
    for (const auto [id, score] : tokens) {
      if (!is_full || slot_.word_tokens().parts[id] != 0)
        frontier_.emplace(beginning.log_probability + score, Continuation{place, id});
    }
    // The others would never have their turn.
    while (frontier_.size() > most_beginnings) frontier_.erase(std::prev(frontier_.end()));
  }

  const Slot& slot_;
  std::vector<Beginning> beginnings_;
  ByProbability<Continuation> frontier_;
  ByProbability<std::string> words_;
};

}  // namespace

CandidateList likeliest_words(const Slot& slot, std::size_t count) {
  BestFirstSearch search(slot);
  while (!search.is_settled(count)) search.advance();
  return search.words(count);
}

std::vector<std::string> words_in_beams(const Slot& slot, std::size_t beams, std::size_t steps) {
  const auto is_one_word = [&](const Beginning& beam) {
    return (beam.pieces.empty() || slot.first_pieces()[beam.pieces.front()] != 0) &&
           further_words(slot, beam.pieces) == 0;
  };
  std::vector<std::string> words;
  std::vector<Beginning> running{{.place = slot.tree().start(slot.prompt())}};
  for (std::size_t step = 0; step < std::min(steps, slot.room()) && std::ranges::any_of(running, is_one_word); ++step) {
    const auto likeliest = slot.tree().run()->likeliest(beams, {});
    ByProbability<Continuation> longer;
    for (std::size_t beam = 0; beam < running.size(); ++beam) {
      for (const auto [id, score] : likeliest[beam])
        longer.emplace(running[beam].log_probability + score, Continuation{beam, id});
    }
    std::vector<Beginning> best;
    for (auto next = longer.begin(); next != longer.end() && best.size() < beams; ++next) {
      const Beginning& beam =
          best.emplace_back(extended(slot, running[next->second.beginning], next->second.token, next->first));
      if (const std::string word = is_one_word(beam) ? slot.word_of(beam.pieces) : ""; !word.empty())
        words.push_back(word);
    }
    running = std::move(best);
  }
  return words;
}

}  // namespace lexgrid
