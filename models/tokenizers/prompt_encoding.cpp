#include "models/tokenizers/prompt_encoding.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/error.h"
#include "core/shuffle.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// A template that spells one of these means a token, so a model that lacks it must not read it as text.
void refuse_foreign_tokens(std::string_view markup) {
  for (const char* token : {"[sep]", "[cls]", "</s>", "<s>", "<sep>"}) {
    if (lowercase(markup).find(token) != std::string::npos)
      throw Error("the template has {}, which is no special token of this model; {{pair}} suits every model", token);
  }
}

/// Builds a sequence from left to right. Text between two special tokens is encoded as one run.
class Builder {
 public:
  explicit Builder(const Tokenizer& tokenizer) : tokenizer_(tokenizer) { add_special(tokenizer.frame.opening); }

  /// Within the ranges of `markup`, a special token's spelling stands for it.
  void add_text(std::string_view text, std::span<const Span> markup = {}) {
    std::size_t done = 0;
    for (const auto [begin, end] : markup) {
      if (begin > end) break;
      add_plain(text.substr(done, begin - done));
      add_markup(text.substr(begin, end - begin));
      done = end;
    }
    add_plain(text.substr(done));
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
    run_position_ = TextPosition::later;
  }

  /// The mask stands for a word with the space before it, so no token is left for that space.
  void add_mask(const Prompt& prompt) {
    std::u32string before = to_code_points(run_);
    const bool spaced = !before.empty() && is_gap(before.back());
    while (!before.empty() && is_gap(before.back())) before.pop_back();
    prompt_.expects_word_start =
        !has_unspaced_script(prompt.replaced) && (spaced || tokenizer_.segmenter->marks_word_after(run_));
    run_ = to_utf8(before);
    add_special(tokenizer_.mask);
    prompt_.sequence.mask = prompt_.sequence.ids.size() - 1;
    word_before_run_ = prompt.replaced;
  }

  EncodedPrompt finish() && {
    add_special(tokenizer_.frame.closing);
    prompt_.sequence.second_segment = second_segment_.value_or(prompt_.sequence.ids.size());
    return std::move(prompt_);
  }

 private:
  void add_plain(std::string_view text) {
    run_ += text;
    prompt_.text += text;
  }

  /// The longest special token that the text begins with.
  std::optional<TokenId> special_at(std::string_view text) const {
    std::optional<TokenId> found;
    std::size_t length = 0;
    for (const auto& [id, token] : tokenizer_.special_tokens) {
      if (token.size() > length && text.starts_with(token)) std::tie(found, length) = std::pair(id, token.size());
    }
    return found;
  }

  void add_markup(std::string_view text) {
    for (std::size_t place = 0; place < text.size();) {
      const auto id = special_at(text.substr(place));
      if (!id) {
        ++place;
        continue;
      }
      const std::string& token = tokenizer_.special_tokens.at(*id);
      if (*id == tokenizer_.mask) throw Error("write {{mask}} for {}", token);
      refuse_foreign_tokens(text.substr(0, place));
      add_plain(text.substr(0, place));
      if (tokenizer_.absorbing_before.contains(*id)) run_.resize(trim_end(run_).size());
      add_special(*id);
      run_position_ = TextPosition::later;
      absorbs_space_ = tokenizer_.absorbing_after.contains(*id);
      text.remove_prefix(std::exchange(place, 0) + token.size());
    }
    refuse_foreign_tokens(text);
    add_plain(text);
  }

  std::vector<TokenId> encode_run() const {
    std::u32string run = to_code_points(run_);
    if (absorbs_space_) run.erase(run.begin(), std::ranges::find_if_not(run, is_space));
    if (!word_before_run_) return tokenizer_.segmenter->encode(to_utf8(run), run_position_);
    if (!run.empty() && is_gap(run.front())) run.front() = U' ';
    return tokenizer_.segmenter->encode_after(*word_before_run_, to_utf8(run));
  }

  void add_special(TokenId id) {
    auto& ids = prompt_.sequence.ids;
    std::ranges::copy(encode_run(), std::back_inserter(ids));
    run_.clear();
    word_before_run_.reset();
    absorbs_space_ = false;
    run_position_ = TextPosition::start;
    ids.push_back(id);
    prompt_.text += tokenizer_.special_tokens.at(id);
  }

  const Tokenizer& tokenizer_;
  EncodedPrompt prompt_;
  std::string run_;
  /// A run is at the start of a segment unless it follows a special token that the prompt's own text has.
  TextPosition run_position_ = TextPosition::start;
  /// Set while the run follows the mask.
  std::optional<std::string> word_before_run_;
  bool absorbs_space_ = false;
  std::optional<std::size_t> second_segment_;
};

EncodedPrompt encode_with(const Tokenizer& tokenizer, const Prompt& prompt, std::span<const std::string> context) {
  Builder builder(tokenizer);
  if (!context.empty()) {
    builder.add_text(fmt::to_string(fmt::join(context, " ")), prompt.markup.context);
    builder.add_joint(prompt.joint);
  }
  builder.add_text(prompt.before_slot, prompt.markup.before_slot);
  builder.add_mask(prompt);
  builder.add_text(prompt.after_slot, prompt.markup.after_slot);
  return std::move(builder).finish();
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

std::string spell_out(const TextTokenizer& tokenizer, std::span<const TokenId> ids) {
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
