#include "lexicon/word_frequencies.h"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/io/packed_file.h"
#include "core/io/rows/table.h"
#include "core/io/text_file.h"
#include "core/language.h"
#include "core/text.h"
#include "core/vocabulary.h"
#include "lexicon/word_counts.h"

namespace lexgrid {
namespace {

using Shares = std::unordered_map<std::string, double>;

/// The header of a wordfreq file begins with the key "format", in MessagePack.
bool is_wordfreq(const std::filesystem::path& path) {
  if (is_workbook(path)) return false;
  return read_unpacked(path, max_text_bytes)
             .substr(0, 16)
             .find(
                 "\xA6"
                 "format") != std::string::npos;
}

/// After a header, list i holds the words whose share is 10^(-i/100).
Shares read_wordfreq(const std::filesystem::path& path) {
  Shares shares;
  try {
    const auto lists = nlohmann::json::from_msgpack(read_unpacked(path, max_text_bytes));
    if (lists.at(0).at("format") != "cB") throw Error("{} is in a wordfreq format other than cB", path.string());
    for (std::size_t i = 1; i < lists.size(); ++i) {
      const double share = std::pow(10.0, -static_cast<double>(i - 1) / 100);
      for (const auto& word : lists[i]) shares[caseless(word.get_ref<const std::string&>())] += share;
    }
  } catch (const nlohmann::json::exception& error) {
    throw Error("{} is not a wordfreq list: {}", path.string(), error.what());
  }
  return shares;
}

/// Without spaces, a run of text that is not listed may be several words. It is cut into the fewest that are listed,
/// and the commonest such. Each cut costs a factor of ten, as it does for Chinese in wordfreq, since nearly any text
/// can be cut into listed characters.
double zipf_of_run(const WordFrequencies& frequencies, std::string_view run, const std::string& language) {
  const double listed = frequencies.zipf(run);
  if (listed > 0 || !is_written_without_spaces(language) || !has_unspaced_script(run)) return listed;
  // No text of more characters than this is one word.
  constexpr std::size_t longest_word = 16;
  const std::u32string text = to_code_points(run);
  // For each start of the text: the number of its words, and the sum of their rarities.
  std::vector<std::pair<double, double>> best(text.size() + 1, {INFINITY, 0});
  best.front() = {0, 0};
  for (std::size_t end = 1; end <= text.size(); ++end) {
    for (std::size_t start = end - std::min(end, longest_word); start < end; ++start) {
      const double zipf = frequencies.zipf(to_utf8(text.substr(start, end - start)));
      if (zipf > 0) best[end] = std::min(best[end], {best[start].first + 1, best[start].second + std::pow(10, -zipf)});
    }
  }
  const auto [words, rarity] = best.back();
  return std::isinf(words) ? 0 : std::max(0.0, -std::log10(rarity) - (words - 1));
}

}  // namespace

ParameterSpec WordFrequencies::parameter() {
  return {.name = "list",
          .default_value = Resource{"wordfreq-{language}"},
          .help = "A frequency list: wordfreq's .msgpack.gz, or rows of a word and its count or Zipf value.",
          .resource = {.check = check_word_frequencies}};
}

const WordFrequencies& WordFrequencies::shared(const Parameters& parameters, Runtime& runtime) {
  const auto& list = parameters.get<Resource>("list");
  return runtime.shared<WordFrequencies>("frequencies " + list.digest + list.language, list, runtime.reporter());
}

WordFrequencies::WordFrequencies(const Resource& list, Reporter& reporter) : language_(list.language) {
  if (is_wordfreq(list.path)) {
    shares_ = read_wordfreq(list.path);
    return;
  }
  auto [counts, total] = read_word_counts(list.path, reporter);
  for (const auto& [word, count] : counts) shares_[caseless(word, language_)] += count;
  for (auto& [word, share] : shares_) share /= total;
  std::ranges::stable_sort(counts, std::greater(), &WordCount::count);
  for (const auto& [word, count] : counts) spellings_.try_emplace(caseless(word, language_), compose(word));
  std::erase_if(spellings_, [](const auto& spelt) { return spelt.first == spelt.second; });
}

std::string WordFrequencies::spelling(const std::string& form) const {
  const auto found = spellings_.find(form);
  return found == spellings_.end() ? form : found->second;
}

double WordFrequencies::of_candidate(std::string_view candidate) const {
  if (const double listed = of(candidate); listed > 0) return listed;
  std::string phrase(candidate);
  std::ranges::replace(phrase, '-', ' ');
  const bool has_parts = split_at_spaces(phrase).size() > 1 || is_written_without_spaces(language_);
  const double estimate = has_parts ? zipf_of_phrase(phrase) : 0;
  return estimate > 0 ? std::pow(10, estimate - 9) : 0;
}

double WordFrequencies::of(std::string_view word) const {
  const auto found = shares_.find(caseless(word, language_));
  return found == shares_.end() ? 0 : found->second;
}

double WordFrequencies::zipf_of_phrase(std::string_view phrase) const {
  double rarity = 0;
  for (const std::string_view word : split_at_spaces(phrase))
    rarity += std::pow(10, -zipf_of_run(*this, word, language_));
  return rarity == 0 ? 0 : std::max(0.0, -std::log10(rarity));
}

double WordFrequencies::zipf(std::string_view word) const {
  return zipf_of(of(word));
}

double zipf_of(double share) {
  return std::round(100 * std::log10(std::max(1.0, share * 1e9))) / 100;
}

void check_word_frequencies(const std::filesystem::path& path, const std::string& language) {
  Reporter quiet;
  const WordFrequencies frequencies({.path = path, .language = language}, quiet);
  constexpr double common = 5;
  check_vocabulary([&](const std::string& word) { return frequencies.zipf(word) >= common; }, path, language);
}

}  // namespace lexgrid
