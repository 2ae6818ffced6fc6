#include "models/generation/beam_search.h"

#include <algorithm>
#include <cmath>

namespace lexgrid {
namespace {

struct Beam {
  std::vector<TokenId> tokens;
  /// The sum of its log-probabilities while it runs, and that over its penalty once it has finished.
  float score = 0;
  /// The decoder's node of the token before its last.
  std::int64_t parent = -1;
};

void keep_best(std::vector<Beam>& beams, std::size_t count) {
  std::ranges::stable_sort(beams, std::ranges::greater{}, &Beam::score);
  beams.resize(std::min(beams.size(), count));
}

/// The search for one source.
class Search {
 public:
  explicit Search(const BeamSettings& settings) : settings_(settings), running_{{{settings.start}}} {}

  /// Empty once the search is over.
  const std::vector<Beam>& running() const { return running_; }
  const std::vector<Beam>& finished() const { return finished_; }

  /// The tokens that would repeat an n-gram.
  std::vector<TokenId> banned(const Beam& beam) const {
    const std::size_t size = settings_.no_repeat_ngram_size;
    const std::span tokens(beam.tokens);
    std::vector<TokenId> repeats;
    for (std::size_t start = 0; size > 0 && start + size <= tokens.size(); ++start) {
      if (std::ranges::equal(tokens.subspan(start, size - 1), tokens.last(size - 1))) {
        repeats.push_back(tokens[start + size - 1]);
      }
    }
    return repeats;
  }

  /// Takes the best next tokens of each running beam. The beams' last tokens are the decoder's nodes from `first_node`
  /// on.
  void advance(std::span<const std::vector<ScoredToken>> next, std::int64_t first_node) {
    const std::size_t generated = running_.front().tokens.size();
    std::vector<Beam> longer = extend(next, first_node);
    // Twice as many as there are beams, so that enough go on however many end here.
    keep_best(longer, 2 * settings_.beams);
    running_.clear();
    for (std::size_t place = 0; place < longer.size(); ++place) {
      Beam& beam = longer[place];
      if (beam.tokens.back() != settings_.end && beam.tokens.size() < settings_.max_length) {
        if (running_.size() < settings_.beams) running_.push_back(std::move(beam));
      } else if (place < settings_.beams) {
        beam.score /= penalty(generated);
        finished_.push_back(std::move(beam));
      }
    }
    keep_best(finished_, settings_.beams);
    if (!running_.empty() && !can_improve(generated)) running_.clear();
  }

 private:
  std::optional<TokenId> forced(std::size_t length) const {
    if (length + 1 == settings_.max_length && settings_.forced_last) return settings_.forced_last;
    return length == 1 ? settings_.forced_first : std::nullopt;
  }

  std::vector<Beam> extend(std::span<const std::vector<ScoredToken>> next, std::int64_t node) const {
    std::vector<Beam> longer;
    for (std::size_t i = 0; i < running_.size(); ++i, ++node) {
      const Beam& beam = running_[i];
      const auto add = [&](ScoredToken token) {
        longer.emplace_back(beam.tokens, beam.score + token.score, node).tokens.push_back(token.id);
      };
      if (const auto only = forced(beam.tokens.size())) {
        add({*only, 0});
        continue;
      }
      const std::vector<TokenId> repeats = banned(beam);
      for (const ScoredToken token : next[i]) {
        if (std::ranges::find(repeats, token.id) == repeats.end()) add(token);
      }
    }
    return longer;
  }

  float penalty(std::size_t generated) const {
    return static_cast<float>(std::pow(static_cast<double>(generated), settings_.length_penalty));
  }

  bool can_improve(std::size_t generated) const {
    using enum BeamSettings::EarlyStopping;
    if (finished_.size() < settings_.beams) return true;
    if (settings_.early_stopping == yes) return false;
    const bool to_the_limit = settings_.early_stopping == never && settings_.length_penalty > 0;
    return running_.front().score / penalty(to_the_limit ? settings_.max_length - 1 : generated) >
           finished_.back().score;
  }

  const BeamSettings& settings_;
  std::vector<Beam> running_;
  std::vector<Beam> finished_;
};

}  // namespace

std::vector<std::vector<std::vector<TokenId>>> beam_search(const TextNetwork& network,
                                                           std::span<const std::vector<TokenId>> sources,
                                                           const BeamSettings& settings) {
  const auto decoder = network.start(sources);
  std::vector<Search> searches(sources.size(), Search(settings));
  std::int64_t node = 0;
  while (true) {
    std::vector<Decoder::Node> nodes;
    std::size_t most_banned = 0;
    for (std::size_t source = 0; source < searches.size(); ++source) {
      for (const Beam& beam : searches[source].running()) {
        nodes.push_back({source, beam.parent, beam.tokens.back()});
        most_banned = std::max(most_banned, searches[source].banned(beam).size());
      }
    }
    if (nodes.empty()) break;

    const auto next = decoder->extend(nodes)->likeliest(2 * settings.beams + most_banned, {});
    std::size_t row = 0;
    for (Search& search : searches) {
      const std::size_t rows = search.running().size();
      if (rows > 0) search.advance(std::span(next).subspan(row, rows), node);
      row += rows;
      node += static_cast<std::int64_t>(rows);
    }
  }

  std::vector<std::vector<std::vector<TokenId>>> sequences;
  for (const Search& search : searches) {
    auto& own = sequences.emplace_back();
    for (const Beam& beam : search.finished()) own.push_back(beam.tokens);
  }
  return sequences;
}

}  // namespace lexgrid
