#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "strategies/generation/generator.h"

namespace lexgrid {

/// The lists that a file gives for the rows of one dataset. It must be asked about that whole dataset at once, since
/// two rows may hold the same instance with different lists.
class ListsGenerator : public Generator {
 public:
  explicit ListsGenerator(std::vector<std::vector<std::string>> lists) : lists_(std::move(lists)) {}

  std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                const Progress& /*progress*/) override {
    std::vector<Proposal> proposals(instances.size());
    for (std::size_t row = 0; row < proposals.size(); ++row) {
      const std::span words(lists_.at(row));
      for (const std::string& word : words.first(std::min(count, words.size())))
        proposals[row].candidates.push_back({word});
    }
    return proposals;
  }

 private:
  std::vector<std::vector<std::string>> lists_;
};

}  // namespace lexgrid
