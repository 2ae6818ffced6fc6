#include "models/tokenizers/prompt_encoding.h"

#include <algorithm>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/shuffle.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// Builds a sequence from left to right. Text between two special tokens is encoded as one run.
class Builder {
 public:
  explicit Builder(const Tokenizer& tokenizer) : tokenizer_(tokenizer) { add_special(tokenizer.frame.opening); }

  void add_text(std::string_view text) {
    run_ += text;
    prompt_.text += text;
  }

  void add_joint(Prompt::Joint joint) {
    const Frame& frame = tokenizer_.frame;
    if (joint == Prompt::Joint::space) return add_text(" ");
    if (joint == Prompt::Joint::pair) {
      for (const TokenId id : frame.between) add_special(id);
      if (frame.typed) second_segment_ = prompt_.sequence.ids.size();
      return;
    }
    // CENTAL's separator: [SEP] for BERT, and </s><s> for RoBERTa.
    add_special(frame.closing);
    if (frame.between.size() > 1) add_special(frame.opening);
  }

  EncodedPrompt finish(std::string_view after_mask) && {
    prompt_.expects_word_start = tokenizer_.segmenter->marks_word_after(run_);
    if (tokenizer_.mask_absorbs_before) run_.resize(trim_end(run_).size());
    add_special(tokenizer_.mask);
    prompt_.sequence.mask = prompt_.sequence.ids.size() - 1;
    add_text(tokenizer_.mask_absorbs_after ? trim(after_mask) : after_mask);
    add_special(tokenizer_.frame.closing);
    prompt_.sequence.second_segment = second_segment_.value_or(prompt_.sequence.ids.size());
    return std::move(prompt_);
  }

 private:
  void add_special(TokenId id) {
    auto& ids = prompt_.sequence.ids;
    std::ranges::copy(tokenizer_.segmenter->encode(run_), std::back_inserter(ids));
    run_.clear();
    ids.push_back(id);
    prompt_.text += tokenizer_.special_tokens.at(id);
  }

  const Tokenizer& tokenizer_;
  EncodedPrompt prompt_;
  std::string run_;
  std::optional<std::size_t> second_segment_;
};

EncodedPrompt encode_with(const Tokenizer& tokenizer, const Prompt& prompt, std::span<const std::string> context) {
  Builder builder(tokenizer);
  if (!context.empty()) {
    builder.add_text(fmt::to_string(fmt::join(context, " ")));
    builder.add_joint(prompt.joint);
  }
  builder.add_text(prompt.before_slot);
  return std::move(builder).finish(prompt.after_slot);
}

void add_noise(const Tokenizer& tokenizer, const Prompt& prompt, const Prompt::Noise& noise, EncodedPrompt& encoded) {
  const std::string_view sentence = prompt.context.at(0);
  const std::size_t start = prompt.before_slot.size();
  const std::string_view target = sentence.substr(start, sentence.size() - start - prompt.after_slot.size());
  const PlacedPieces pieces = place_word(tokenizer, {prompt.before_slot, target, prompt.after_slot});
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < pieces.ids.size(); ++place) {
    if (place < pieces.first || place >= pieces.end) places.push_back(place);
  }
  seeded_shuffle(places, noise.seed);
  places.resize(
      std::min(places.size(), static_cast<std::size_t>(noise.share * static_cast<double>(pieces.ids.size()))));
  for (const std::size_t place : places) encoded.sequence.ids.at(1 + place) = tokenizer.mask;
  encoded.text = spell_out(tokenizer, encoded.sequence.ids);
}

void drop_after_opening(MaskedSequence& sequence, std::size_t count) {
  const auto start = sequence.ids.begin() + 1;
  sequence.ids.erase(start, start + static_cast<std::ptrdiff_t>(count));
  sequence.mask -= count;
  sequence.second_segment -= count;
}

/// For a sequence of one segment. Keeps as much on one side of the mask as on the other, where both have enough.
void keep_around_mask(MaskedSequence& sequence, std::size_t max_tokens) {
  const std::size_t room = max_tokens - 3;
  const std::size_t before = sequence.mask - 1;
  const std::size_t after = sequence.ids.size() - sequence.mask - 2;
  const std::size_t kept_before = std::min(before, room - std::min(after, room / 2));
  const std::size_t kept_after = std::min(after, room - kept_before);
  sequence.ids.erase(sequence.ids.end() - 1 - static_cast<std::ptrdiff_t>(after - kept_after), sequence.ids.end() - 1);
  sequence.second_segment = sequence.ids.size();
  drop_after_opening(sequence, before - kept_before);
}

}  // namespace

std::string spell_out(const Tokenizer& tokenizer, std::span<const TokenId> ids) {
  std::string text;
  for (const TokenId id : ids) {
    const auto special = tokenizer.special_tokens.find(id);
    const bool is_special = special != tokenizer.special_tokens.end();
    const Piece piece = is_special ? Piece{special->second, !text.empty()} : tokenizer.segmenter->piece(id);
    text += (piece.starts_word ? " " : "") + piece.bytes;
  }
  return repair_utf8(text);
}

EncodedPrompt encode_prompt(const Tokenizer& tokenizer, const Prompt& prompt, std::size_t max_tokens) {
  std::span context(prompt.context);
  EncodedPrompt encoded = encode_with(tokenizer, prompt, context);
  while (encoded.sequence.ids.size() > max_tokens && context.size() > 1) {
    context = context.first(context.size() - 1);
    encoded = encode_with(tokenizer, prompt, context);
    encoded.shortened = !prompt.as_many_as_fit;
  }
  if (prompt.noise) add_noise(tokenizer, prompt, *prompt.noise, encoded);
  if (encoded.sequence.ids.size() <= max_tokens) return encoded;

  const std::size_t excess = encoded.sequence.ids.size() - max_tokens;
  if (!context.empty() && excess < tokenizer.segmenter->encode(context.front()).size()) {
    drop_after_opening(encoded.sequence, excess);
  } else {
    encoded = encode_with(tokenizer, prompt, {});
    keep_around_mask(encoded.sequence, max_tokens);
  }
  encoded.text = spell_out(tokenizer, encoded.sequence.ids);
  encoded.shortened = true;
  return encoded;
}

}  // namespace lexgrid
