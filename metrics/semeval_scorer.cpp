#include "metrics/semeval_scorer.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "core/text.h"

namespace lexgrid {
namespace {

constexpr std::size_t out_of_ten = 10;

std::string without_first_apostrophe(std::string word) {
  if (const std::size_t place = word.find('\''); place != std::string::npos) word.erase(place, 1);
  return word;
}

std::string with_spaces_for_hyphens(std::string word) {
  std::ranges::replace(word, '-', ' ');
  return word;
}

std::string answer_as_read(std::string word) {
  if (word.starts_with("non-") || word.starts_with("non ")) word.erase(3, 1);
  return without_first_apostrophe(with_spaces_for_hyphens(std::move(word)));
}

/// The script reads a gold word from its last sign on, such as a full stop, and needs two characters there. The result
/// is empty for a word that it does not see.
std::string gold_word_as_read(const std::string& word) {
  const auto is_alphanumeric = [](char32_t sign) { return is_letter(sign) || is_digit(sign) || sign == U'_'; };
  const auto is_inner = [&](char32_t sign) {
    return is_alphanumeric(sign) || sign == U'\'' || sign == U'-' || sign == U' ';
  };
  const std::u32string signs = to_code_points(word);
  const auto after_last_sign = std::ranges::find_if_not(signs | std::views::reverse, is_inner).base();
  const auto start = std::find_if(after_last_sign, signs.end(), is_alphanumeric);
  return signs.end() - start < 2 ? "" : without_first_apostrophe(to_utf8(std::u32string(start, signs.end())));
}

/// The gold of one instance as the script sees it.
class Responses {
 public:
  explicit Responses(std::vector<GoldEntry> entries) {
    // This is meant for the placeholder of proper names, and takes "sharpness" too.
    std::erase_if(entries, [](const GoldEntry& entry) { return entry.word.find("pn") != std::string::npos; });
    counts_ = entries.size() > 1 || (!entries.empty() && entries.front().votes > 1);
    std::size_t mode_votes = 0;
    for (const GoldEntry& entry : entries) {
      const std::string word = gold_word_as_read(entry.is_padded ? entry.word + ' ' : entry.word);
      if (word.empty()) continue;
      if (entry.votes == mode_votes) mode_.clear();
      if (votes_.empty()) std::tie(mode_, mode_votes) = std::pair(word, entry.votes);
      votes_[word] = entry.votes;
    }
    for (const auto& [word, votes] : votes_) total_ += votes;
    for (const auto& [word, votes] : std::map(votes_)) votes_.emplace(with_spaces_for_hyphens(word), votes);
  }

  /// An instance needs two votes.
  bool counts() const { return counts_; }
  /// The word that has more votes than any other, or nothing.
  const std::string& mode() const { return mode_; }

  /// The sum of the answers' shares of the votes.
  double credit(std::span<const std::string> answers) const {
    double sum = 0;
    for (const std::string& answer : answers) {
      if (const auto found = votes_.find(answer); found != votes_.end())
        sum += static_cast<double>(found->second) / static_cast<double>(total_);
    }
    return sum;
  }

 private:
  bool counts_ = false;
  std::string mode_;
  std::map<std::string, std::size_t> votes_;
  std::size_t total_ = 0;
};

}  // namespace

void add_best_and_oot(std::span<const std::string> predictions, bool are_guesses, const Gold& gold,
                      Judgement& judgement) {
  const Responses responses(gold.entries());
  if (!responses.counts()) return;
  std::vector<std::string> answers(predictions.size());
  std::ranges::transform(predictions, answers.begin(), answer_as_read);
  const auto first = [&](std::size_t count) { return std::span(answers).first(std::min(count, answers.size())); };

  const auto guesses = first(are_guesses ? answers.size() : 1);
  judgement.set(Measure::best, guesses.empty() ? 0 : responses.credit(guesses) / static_cast<double>(guesses.size()));
  judgement.set(Measure::oot, responses.credit(first(out_of_ten)));
  if (responses.mode().empty()) return;
  judgement.set(Measure::best_mode, std::ranges::count(first(1), responses.mode()) > 0 ? 1 : 0);
  judgement.set(Measure::oot_mode, std::ranges::count(first(out_of_ten), responses.mode()) > 0 ? 1 : 0);
}

std::vector<std::string> by_credit(std::vector<std::string> words, const Gold& gold) {
  const Responses responses(gold.entries());
  std::ranges::stable_sort(words, std::ranges::greater{},
                           [&](const std::string& word) { return responses.credit(std::array{answer_as_read(word)}); });
  return words;
}

}  // namespace lexgrid
