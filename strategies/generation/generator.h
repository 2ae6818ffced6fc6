#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/instance.h"
#include "core/proposal.h"

namespace lexgrid {

/// A source of candidates that stands in a grid where a masked model and its context do.
class Generator {
 public:
  using Progress = std::function<void(std::size_t instances_done)>;

  struct WordScore {
    /// NaN for a word that it cannot score.
    double log_probability = 0;
    std::size_t pieces = 0;
  };

  virtual ~Generator() = default;

  /// Up to `count` words for each instance, best first. Asking for fewer must give the start of the same list. Every
  /// instance has a span, unless the generator declares that it needs none.
  virtual std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                        const Progress& progress) = 0;

  /// Its opinion of any words, whoever proposed them. Empty for a generator that has none.
  virtual std::vector<WordScore> score(const Instance& /*instance*/, std::span<const std::string> /*words*/) {
    return {};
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

// The names under which a pooled candidate carries the WordScore of the generator at this place.
inline std::string log_probability_name(std::size_t generator) {
  return "log_probability " + std::to_string(generator + 1);
}

inline std::string pieces_name(std::size_t generator) {
  return "pieces " + std::to_string(generator + 1);
}

}  // namespace lexgrid
