#include "strategies/features/scorers/character_ngrams.h"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/text.h"

namespace lexgrid {
namespace {

std::u32string wrapped(std::string_view word) {
  return U'^' + to_code_points(lowercase(word)) + U'$';
}

}  // namespace

CharacterNgrams::CharacterNgrams(const std::map<std::string, double>& words) {
  std::array<double, orders> totals{};
  for (const auto& [word, count] : words) {
    const std::u32string text = wrapped(word);
    for (std::size_t n = 1; n <= orders && count > 0; ++n) {
      for (std::size_t start = 0; start + n <= text.size(); ++start) {
        shares_[text.substr(start, n)] += count;
        totals.at(n - 1) += count;
      }
    }
  }
  for (auto& [ngram, share] : shares_) share /= totals.at(ngram.size() - 1);
}

CharacterNgrams::CharacterNgrams(std::string_view encoded) {
  const auto lists = nlohmann::json::from_msgpack(encoded);
  const auto& ngrams = lists.at("ngrams");
  const auto& shares = lists.at("shares");
  shares_.reserve(ngrams.size());
  for (std::size_t i = 0; i < ngrams.size(); ++i) {
    shares_.emplace(to_code_points(ngrams[i].get_ref<const std::string&>()), shares.at(i));
  }
}

std::string CharacterNgrams::encode() const {
  nlohmann::json lists;
  for (const auto& [ngram, share] : std::map(shares_.begin(), shares_.end())) {
    lists["ngrams"].push_back(to_utf8(ngram));
    lists["shares"].push_back(share);
  }
  std::string bytes;
  nlohmann::json::to_msgpack(lists, bytes);
  return bytes;
}

double CharacterNgrams::share(const std::u32string& ngram) const {
  const auto found = shares_.find(ngram);
  return found == shares_.end() ? 0 : found->second;
}

CharacterNgrams::Features CharacterNgrams::features(std::string_view word) const {
  const std::u32string text = wrapped(word);
  Features features{};
  for (std::size_t n = 1; n <= orders; ++n) {
    const double unseen = n == 1 ? 1e-3 : 1e-5;
    // A word too short to have an n-gram counts as one that is unseen.
    const std::size_t count = std::max(text.size(), n) - n + 1;
    double sum = -std::log(static_cast<double>(count));
    for (std::size_t start = 0; start < count; ++start) {
      const double found = text.size() < n ? 0 : share(text.substr(start, n));
      sum += std::log(found > 0 ? found : unseen);
    }
    features.at(n - 1) = static_cast<float>(sum);
  }
  return features;
}

}  // namespace lexgrid
