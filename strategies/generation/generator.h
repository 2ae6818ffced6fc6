#pragma once

#include <cmath>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/instance.h"
#include "core/proposal.h"

namespace lexgrid {

/// A source of candidates: a masked or a causal model with its context, a file of lists, or a component that a grid
/// names under `model`.
class Generator {
 public:
  using Progress = std::function<void(std::size_t instances_done)>;

  struct WordScore {
    /// NaN for a word that it cannot score.
    double log_probability = 0;
    std::size_t pieces = 0;
  };

  virtual ~Generator() = default;

  /// Gathers what the proposals for a whole dataset need. It is called before any masked model loads, and not at all
  /// where the proposals are cached.
  virtual void prepare(std::span<const Instance> /*instances*/) {}

  /// Loads what `propose` needs, so that the time recorded for a pass does not depend on whether it came first.
  virtual void load() {}

  /// Returns up to `count` words for each instance, best first. Asking for fewer must give the start of the same list.
  /// Every instance has a span, unless the generator declares that it needs none.
  virtual std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                        const Progress& progress) = 0;

  /// Scores any words, whoever proposed them. A generator that cannot do so returns nothing.
  virtual std::vector<WordScore> score(const Instance& /*instance*/, std::span<const std::string> /*words*/) {
    return {};
  }

  /// Proposes, and fills Proposal::scored from each instance's `words`. It is for datasets that give candidates to
  /// rank.
  virtual std::vector<Proposal> propose_and_score(std::span<const Instance> instances, std::size_t count,
                                                  const Progress& progress,
                                                  std::span<const std::vector<std::string>> words) {
    std::vector<Proposal> proposals = propose(instances, count, progress);
    for (std::size_t row = 0; row < words.size(); ++row) {
      const std::vector<WordScore> scores = score(instances[row], words[row]);
      for (std::size_t i = 0; i < scores.size(); ++i) {
        if (!std::isnan(scores[i].log_probability))
          proposals[row].scored.push_back(
              {words[row][i], true, {{"probability", std::exp(scores[i].log_probability)}}});
      }
    }
    return proposals;
  }
};

/// A generator that has no use for batches.
class OneByOne : public Generator {
 public:
  std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                const Progress& progress) final {
    std::vector<Proposal> proposals;
    for (const Instance& instance : instances) {
      CandidateList& list = proposals.emplace_back().candidates;
      for (std::string& word : words_for(instance)) {
        if (list.size() < count) list.push_back({std::move(word)});
      }
      progress(proposals.size());
    }
    return proposals;
  }

 private:
  virtual std::vector<std::string> words_for(const Instance& instance) = 0;
};

}  // namespace lexgrid
