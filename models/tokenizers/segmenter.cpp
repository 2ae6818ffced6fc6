#include "models/tokenizers/segmenter.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "models/tokenizers/subword_model.h"

namespace lexgrid {
namespace {

bool opens_with_space(std::string_view text) {
  return text.starts_with(' ') || text.starts_with(space_mark);
}

/// No mark tells whether an added word follows a space. It was added as a word, so it counts as starting one.
Piece piece_of_added(const AddedToken& token) {
  Piece piece = piece_of_marked_token(token.content);
  piece.starts_word |= !token.special && is_letter(to_code_points(token.content).front());
  return piece;
}

std::string_view text_in(std::string_view text, Span span) {
  return text.substr(span.begin, span.end - span.begin);
}

}  // namespace

Segmenter::Segmenter(const std::vector<AddedToken>& added, Normalizer normalizer, PreTokenizer pre_tokenizer,
                     std::unique_ptr<SubwordModel> model)
    : normalizer_(std::move(normalizer)), pre_tokenizer_(std::move(pre_tokenizer)), model_(std::move(model)) {
  for (const AddedToken& token : added) {
    if (token.normalized) {
      normalized_tokens_.add(normalizer_({token.content, TextPosition::start}), token);
    } else {
      raw_tokens_.add(token.content, token);
    }
    if (model_->vocabulary().token(token.id) != token.content) added_pieces_[token.id] = piece_of_added(token);
  }

  std::string two_words;
  const std::vector<Fragment> fragments = fragments_of("a b");
  for (const Fragment& fragment : fragments) two_words += fragment.text;
  const bool keeps_space = two_words.ends_with(" b") || two_words.ends_with("▁b");
  if (continuation_mark().empty() ? !keeps_space : (fragments.size() != 2 || two_words != "ab"))
    throw Error("its tokens do not show where a word starts, so it is not supported");
  marks_first_word_ = opens_with_space(two_words);
}

Segmenter::~Segmenter() = default;

std::vector<TokenId> Segmenter::encode(std::string_view text, TextPosition position,
                                       std::span<const Span> markup) const {
  const auto is_markup = [&](Span match) {
    return std::ranges::any_of(markup,
                               [&](Span range) { return range.begin <= match.begin && match.end <= range.end; });
  };
  std::vector<TokenId> ids;
  for (const auto& [span, token] : raw_tokens_.split(text, is_markup)) {
    if (token) {
      ids.push_back(*token);
    } else {
      encode_section(text, span, span.begin == 0 ? position : TextPosition::later, markup, ids);
    }
  }
  return ids;
}

void Segmenter::encode_section(std::string_view text, Span section, TextPosition position, std::span<const Span> markup,
                               std::vector<TokenId>& ids) const {
  const auto normalized_until = [&](std::size_t end) {
    const Span start{section.begin, std::clamp(end, section.begin, section.end)};
    return normalizer_({std::string(text_in(text, start)), position});
  };
  const std::string normalized = normalized_until(section.end);
  const auto is_markup = [&](Span match) {
    // The normalizer may have put a space mark before the token's spelling, and that need not be markup.
    if (text_in(normalized, match).starts_with(space_mark)) match.begin += space_mark.size();
    return std::ranges::any_of(markup, [&](Span range) {
      return normalized_until(range.begin).size() <= match.begin && match.end <= normalized_until(range.end).size();
    });
  };
  for (const auto& [span, token] : normalized_tokens_.split(normalized, is_markup)) {
    if (token) {
      ids.push_back(*token);
      continue;
    }
    Fragment whole{std::string(text_in(normalized, span)), span.begin == 0 ? position : TextPosition::later};
    for (const Fragment& fragment : pre_tokenizer_(std::move(whole))) model_->encode(fragment, ids);
  }
}

std::vector<TokenId> Segmenter::encode_after(std::string_view word, std::string_view text) const {
  // A model that marks continuations must not do so after a word that ends in a space or in punctuation.
  const auto is_closed = [&] {
    const std::vector<Fragment> fragments = fragments_of(std::string(word) + 'a');
    return fragments.empty() || fragments.back().text == "a";
  };
  return encode(text, !continuation_mark().empty() && is_closed() ? TextPosition::later : TextPosition::attached);
}

Piece Segmenter::piece(TokenId id) const {
  const auto added = added_pieces_.find(id);
  return added == added_pieces_.end() ? model_->decode(model_->vocabulary().token(id)) : added->second;
}

bool Segmenter::marks_word_after(std::string_view text) const {
  return !continuation_mark().empty() || (text.empty() ? marks_first_word_ : text.ends_with(' '));
}

std::string_view Segmenter::continuation_mark() const {
  return model_->continuation_mark();
}

std::vector<Fragment> Segmenter::fragments_of(const std::string& text) const {
  return pre_tokenizer_({normalizer_({text, TextPosition::start}), TextPosition::start});
}

}  // namespace lexgrid
