#include "models/family_prompts.h"

#include <algorithm>

#include <unicode/uchar.h>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

using Family = EncoderConfig::Family;

// XLNet is poor on short input, so every prompt follows a whole document and the start of another.
constexpr std::string_view padding_passage =
    "The ferry to the island leaves twice a day in summer and only once in winter. Most of its passengers are "
    "farmers, teachers and children on their way to school, but in recent years more visitors have come to walk along "
    "the cliffs and watch the birds. The crossing takes about an hour when the sea is calm. Last spring the town "
    "council voted to replace the old boat, which had been in service for nearly forty years. Some people worried that "
    "a larger vessel would bring too many cars, while others said that the shops could not survive without them. After "
    "several long meetings, both sides agreed on a smaller design, and work on it began in the autumn.";
constexpr std::string_view padding_filler =
    "Here is one more piece of writing, which was taken from another page of the collection.";

void write_as_sentence(Prompt& prompt) {
  std::string target;
  if (prompt.noise) {
    target = prompt.context.at(0).substr(prompt.before_slot.size());
    target.resize(target.size() - prompt.after_slot.size());
  }
  if (!prompt.before_slot.empty()) {
    // The markup's ranges must stay where they are.
    const std::string capitalized = capitalize(prompt.before_slot);
    const auto& markup = prompt.markup.before_slot;
    if (markup.empty() || capitalized.size() == prompt.before_slot.size()) prompt.before_slot = capitalized;
  } else if (prompt.injection) {
    prompt.injection->target = capitalize(prompt.injection->target);
  }
  const std::u32string after = to_code_points(trim_end(prompt.after_slot));
  if (after.empty() || !in_categories(after.back(), U_GC_P_MASK)) prompt.after_slot = to_utf8(after) + '.';
  for (Span& range : prompt.markup.after_slot) range.end = std::min(range.end, prompt.after_slot.size());
  // The noise spares the target by its place in this copy.
  if (prompt.noise) prompt.context.front() = prompt.before_slot + target + prompt.after_slot;
}

/// Puts the padding in the place of the frame.
void pad(EncodedPrompt& prompt, const Tokenizer& tokenizer) {
  const auto end_of_document =
      std::ranges::find(tokenizer.special_tokens, "<eod>", [](auto& token) { return token.second; });
  if (end_of_document == tokenizer.special_tokens.end()) throw Error("the tokenizer lacks XLNet's token <eod>");
  std::vector<TokenId> ids = tokenizer.segmenter->encode(padding_passage);
  ids.push_back(end_of_document->first);
  std::ranges::copy(tokenizer.segmenter->encode(padding_filler), std::back_inserter(ids));

  MaskedSequence& sequence = prompt.sequence;
  sequence.mask += ids.size() - 1;
  ids.insert(ids.end(), sequence.ids.begin() + 1, sequence.ids.end() - 1);
  sequence.ids = std::move(ids);
  sequence.second_segment = sequence.ids.size();
}

EncodedPrompt encode_injected(const EncoderConfig& config, const Tokenizer& tokenizer, const Prompt& prompt,
                              const Prompt::Injection& injection) {
  const bool roberta = config.family == Family::roberta;
  std::vector<TokenId> pieces = pieces_of_word(tokenizer, injection.target, config.max_tokens() / 2);
  // The first piece can be a bare space, which says nothing of the word.
  if (roberta && pieces.size() > 1 && tokenizer.segmenter->piece(pieces[0]).bytes.empty()) pieces.erase(pieces.begin());
  if (roberta) pieces.resize(1);
  const std::size_t shown = config.family == Family::xlnet ? 1 : pieces.size();
  EncodedPrompt encoded = encode_prompt(tokenizer, prompt, config.max_tokens() + 1 - shown);
  MaskedSequence& sequence = encoded.sequence;
  sequence.target = pieces;
  sequence.temperature = injection.temperature > 0 ? injection.temperature : roberta ? 0.025 : 0.1;
  if (roberta) return encoded;

  const auto slot = sequence.ids.erase(sequence.ids.begin() + static_cast<std::ptrdiff_t>(sequence.mask));
  sequence.ids.insert(slot, pieces.begin(), pieces.begin() + static_cast<std::ptrdiff_t>(shown));
  if (sequence.second_segment > sequence.mask) sequence.second_segment += shown - 1;
  encoded.text = spell_out(tokenizer, sequence.ids);
  return encoded;
}

}  // namespace

EncodedPrompt encode_for_family(const EncoderConfig& config, const Tokenizer& tokenizer, Prompt prompt) {
  if (config.family == Family::xlnet) write_as_sentence(prompt);
  EncodedPrompt encoded = prompt.injection ? encode_injected(config, tokenizer, prompt, *prompt.injection)
                                           : encode_prompt(tokenizer, prompt, config.max_tokens());
  if (config.family == Family::xlnet) {
    pad(encoded, tokenizer);
    encoded.text = spell_out(tokenizer, encoded.sequence.ids);
  }
  if (const auto [least, most] = std::ranges::minmax(encoded.sequence.ids); least < 0 || most >= config.vocabulary) {
    throw Error("the tokenizer gives ids outside the model's {} tokens, so it belongs to another model",
                config.vocabulary);
  }
  return encoded;
}

}  // namespace lexgrid
