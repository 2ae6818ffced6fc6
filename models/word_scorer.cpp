#include "models/word_scorer.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/language.h"
#include "models/model_folder.h"
#include "models/model_store.h"
#include "models/tokenizers/word_in_context.h"
#include "models/word_encoder.h"

namespace lexgrid {
namespace {

/// How many rows of a prompt's Slots come before those of this many masks.
std::size_t rows_before(std::size_t masks) {
  return masks * (masks - 1) / 2;
}

MaskedSequence with_masks(MaskedSequence sequence, std::size_t masks) {
  const TokenId mask = sequence.ids[sequence.mask];
  sequence.ids.insert(sequence.ids.begin() + static_cast<std::ptrdiff_t>(sequence.mask), masks - 1, mask);
  if (sequence.second_segment > sequence.mask) sequence.second_segment += masks - 1;
  sequence.masks = masks;
  return sequence;
}

/// A word follows a space, unless its language has none. A tokenizer that marks continuations would then take every
/// word for one.
std::vector<TokenId> pieces_in_slot(const Tokenizer& tokenizer, const std::string& word, const std::string& language,
                                    std::size_t most) {
  if (!is_written_without_spaces(language) || !tokenizer.segmenter->continuation_mark().empty())
    return pieces_of_word(tokenizer, word, most);
  std::vector<TokenId> pieces = tokenizer.segmenter->encode(word, TextPosition::attached);
  pieces.resize(std::clamp<std::size_t>(pieces.size(), 1, most), tokenizer.mask);
  return pieces;
}

}  // namespace

EncodedPrompt WordScorer::encode(const Prompt& prompt, std::size_t most_pieces) const {
  const auto model = model_store(runtime_).masked_model(runtime_, model_);
  return encode_prompt(model->tokenizer, prompt, model->config.max_tokens() + 1 - most_pieces);
}

std::vector<WordScorer::Slots> WordScorer::read(std::span<const Prompt> prompts, std::size_t most_pieces) const {
  std::vector<MaskedSequence> sequences;
  for (const Prompt& prompt : prompts) {
    const MaskedSequence one = encode(prompt, most_pieces).sequence;
    for (std::size_t masks = 1; masks <= most_pieces; ++masks) sequences.push_back(with_masks(one, masks));
  }
  const auto model = model_store(runtime_).masked_model(runtime_, model_);
  const auto row_size = static_cast<std::size_t>(model->config.width) + 1;
  std::vector<Slots> slots(prompts.size(), Slots(rows_before(most_pieces + 1) * row_size));
  model->budget.for_each_batch(sequences, [&](std::span<const MaskedSequence> batch, auto places) {
    const std::vector<float> rows = model->network->distributions(batch);
    const float* next = rows.data();
    for (const std::size_t place : places) {
      const std::size_t masks = sequences[place].masks;
      std::copy_n(next, masks * row_size, &slots[place / most_pieces][rows_before(masks) * row_size]);
      next += masks * row_size;
    }
  });
  return slots;
}

WordScorer::Words WordScorer::segment(std::span<const std::string> words) const {
  const auto model = model_store(runtime_).masked_model(runtime_, model_);
  Words segmented;
  std::unordered_map<TokenId, std::uint32_t> places;
  for (const std::string& word : words) {
    auto& pieces = segmented.pieces.emplace_back();
    for (const TokenId token : pieces_in_slot(model->tokenizer, word, model_.language, model->config.max_tokens())) {
      const auto [place, is_new] = places.try_emplace(token, segmented.tokens.size());
      if (is_new) segmented.tokens.push_back(token);
      pieces.push_back(place->second);
    }
  }
  return segmented;
}

std::vector<std::vector<float>> WordScorer::score(std::span<const Slots> slots, const Words& words) const {
  std::vector<std::vector<float>> scores(slots.size(), std::vector<float>(words.pieces.size(), NAN));
  if (slots.empty() || words.tokens.empty()) return scores;
  std::vector<float> all;
  for (const Slots& own : slots) all.insert(all.end(), own.begin(), own.end());
  const auto model = model_store(runtime_).masked_model(runtime_, model_);
  const std::vector<float> table = model->network->look_up(all, words.tokens);
  const std::size_t columns = words.tokens.size();
  const std::size_t rows_each = table.size() / columns / slots.size();

  for (std::size_t prompt = 0; prompt < slots.size(); ++prompt) {
    for (std::size_t word = 0; word < words.pieces.size(); ++word) {
      const auto& pieces = words.pieces[word];
      if (rows_before(pieces.size() + 1) > rows_each) continue;
      std::size_t row = prompt * rows_each + rows_before(pieces.size());
      float sum = 0;
      for (const std::uint32_t piece : pieces) sum += table[row++ * columns + piece];
      scores[prompt][word] = sum;
    }
  }
  return scores;
}

void check_word_scorer(const std::filesystem::path& folder, const std::string& language) {
  check_word_encoder(folder, language);
  check_output_head(folder);
}

}  // namespace lexgrid
