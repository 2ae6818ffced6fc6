#include "models/tokenizers/word_in_context.h"

#include <algorithm>

#include "core/text.h"

namespace lexgrid {

std::vector<WordInContext> in_place_of_target(const Instance& instance, std::span<const std::string> words) {
  std::vector<WordInContext> texts;
  texts.reserve(words.size());
  for (const std::string& word : words) texts.push_back({instance.before(), word, instance.after()});
  return texts;
}

PlacedPieces place_word(const Tokenizer& tokenizer, const WordInContext& text) {
  const std::string through_word = std::string(text.before).append(text.word);
  PlacedPieces placed{tokenizer.segmenter->encode(through_word + std::string(text.after))};
  const std::vector<TokenId>& ids = placed.ids;
  if (ids.empty()) return placed;
  const auto shared_with = [&](const std::vector<TokenId>& start) {
    return static_cast<std::size_t>(std::ranges::mismatch(ids, start).in1 - ids.begin());
  };
  placed.first = std::min(shared_with(tokenizer.segmenter->encode(trim_end(text.before))), ids.size() - 1);
  // A space can be a piece by itself.
  while (placed.first + 1 < ids.size() && tokenizer.segmenter->piece(ids[placed.first]).bytes.empty()) ++placed.first;
  // The word's last piece may run on into what follows it.
  const std::vector<TokenId> start = tokenizer.segmenter->encode(through_word);
  placed.end = std::clamp(std::min(shared_with(start) + 1, start.size()), placed.first + 1, ids.size());
  return placed;
}

std::vector<TokenId> pieces_of_word(const Tokenizer& tokenizer, std::string_view word, std::size_t most) {
  std::vector<TokenId> pieces = tokenizer.segmenter->encode(' ' + std::string(word));
  pieces.resize(std::clamp<std::size_t>(pieces.size(), 1, most), tokenizer.mask);
  return pieces;
}

}  // namespace lexgrid
