#include "models/model_prompt.h"

#include <algorithm>

#include <unicode/uchar.h>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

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

/// Puts the padding before the prompt, and takes away the special tokens at its ends.
void pad(EncodedPrompt& prompt, const Tokenizer& tokenizer, const PromptHabits::Padding& padding) {
  const auto end_of_document =
      std::ranges::find(tokenizer.special_tokens, padding.end_token, [](auto& token) { return token.second; });
  if (end_of_document == tokenizer.special_tokens.end())
    throw Error("the tokenizer lacks the model's token {}", padding.end_token);
  std::vector<TokenId> ids = tokenizer.segmenter->encode(padding.document);
  ids.push_back(end_of_document->first);
  std::ranges::copy(tokenizer.segmenter->encode(padding.opening), std::back_inserter(ids));

  MaskedSequence& sequence = prompt.sequence;
  sequence.mask += ids.size() - 1;
  ids.insert(ids.end(), sequence.ids.begin() + 1, sequence.ids.end() - 1);
  sequence.ids = std::move(ids);
  sequence.second_segment = sequence.ids.size();
}

EncodedPrompt encode_injected(const EncoderConfig& config, const Tokenizer& tokenizer, const Prompt& prompt,
                              const Prompt::Injection& injection) {
  const InjectionHabits& habits = config.prompts.injection;
  std::vector<TokenId> pieces = pieces_of_word(tokenizer, injection.target, config.max_tokens() / 2);
  const bool is_guided = injection.temperature != Prompt::Injection::unguided;
  const auto slot_holds =
      is_guided || habits.slot != InjectionHabits::Slot::mask ? habits.slot : InjectionHabits::Slot::all_pieces;
  if (habits.by_cosine && is_guided) {
    // The first piece can be a bare space, which says nothing of the word.
    if (pieces.size() > 1 && tokenizer.segmenter->piece(pieces[0]).bytes.empty()) pieces.erase(pieces.begin());
    pieces.resize(1);
  }
  const std::size_t shown = slot_holds == InjectionHabits::Slot::all_pieces ? pieces.size() : 1;
  EncodedPrompt encoded = encode_prompt(tokenizer, prompt, config.max_tokens() + 1 - shown);
  MaskedSequence& sequence = encoded.sequence;
  sequence.target = pieces;
  sequence.temperature = injection.temperature > 0 ? injection.temperature : habits.temperature;
  if (slot_holds == InjectionHabits::Slot::mask) return encoded;

  const auto slot = sequence.ids.erase(sequence.ids.begin() + static_cast<std::ptrdiff_t>(sequence.mask));
  sequence.ids.insert(slot, pieces.begin(), pieces.begin() + static_cast<std::ptrdiff_t>(shown));
  if (sequence.second_segment > sequence.mask) sequence.second_segment += shown - 1;
  encoded.text = spell_out(tokenizer, sequence.ids);
  return encoded;
}

}  // namespace

EncodedPrompt encode_for_model(const EncoderConfig& config, const Tokenizer& tokenizer, Prompt prompt) {
  if (config.prompts.as_sentence) write_as_sentence(prompt);
  EncodedPrompt encoded = prompt.injection ? encode_injected(config, tokenizer, prompt, *prompt.injection)
                                           : encode_prompt(tokenizer, prompt, config.max_tokens());
  if (config.prompts.padding) {
    pad(encoded, tokenizer, *config.prompts.padding);
    encoded.text = spell_out(tokenizer, encoded.sequence.ids);
  }
  if (const auto [least, most] = std::ranges::minmax(encoded.sequence.ids); least < 0 || most >= config.vocabulary) {
    throw Error("the tokenizer gives ids outside the model's {} tokens, so it belongs to another model",
                config.vocabulary);
  }
  return encoded;
}

}  // namespace lexgrid
