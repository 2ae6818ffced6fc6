#include "models/generation/slot.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/error.h"
#include "core/text.h"
#include "models/tokenizers/regex.h"

namespace lexgrid {
namespace {

/// A prompt leaves this many positions for a word.
constexpr std::size_t word_room = 32;

/// A pass holds a distribution for each of its rows. This many values make 64 MB.
constexpr std::size_t values_in_a_pass = std::size_t{1} << 24U;

/// A line end is a token of its own, and stays.
std::string without_final_spaces(std::string_view text) {
  std::u32string kept = to_code_points(text);
  while (!kept.empty() && is_gap(kept.back()) && kept.back() != U'\n') kept.pop_back();
  return to_utf8(kept);
}

/// A template that spells such a marker means a token, so a model that lacks it must not read it as text. The three
/// that are excepted are plain text in Zephyr's chat format.
void refuse_foreign_markers(const TextTokenizer& tokenizer, std::string_view markup) {
  static const Regex markers(R"(<\|(?!(?:system|user|assistant)\|)[^<>\s]+\|>|</?s>|<[be]os>|<(?:start|end)_of_turn>)");
  for (const auto [begin, end] : markers.find_all(markup)) {
    const std::string_view marker = markup.substr(begin, end - begin);
    const bool is_special =
        std::ranges::any_of(tokenizer.special_tokens, [&](auto& one) { return one.second == marker; });
    if (!is_special && tokenizer.segmenter->encode_after("", marker).size() > 1)
      throw Error("the template has {}, which is no token of this model", abbreviate(marker));
  }
}

std::vector<TokenId> causal_prompt(const LoadedTextModel& model, std::string_view text, std::vector<Span> markup) {
  std::erase_if(markup, [&](Span range) { return range.begin >= text.size(); });
  for (auto& [begin, end] : markup) {
    end = std::min(end, text.size());
    refuse_foreign_markers(model.tokenizer, text.substr(begin, end - begin));
  }
  std::vector<TokenId> ids = encode_marked(model.tokenizer, text, markup);
  // A template that is copied from a chat template may begin with the token that the tokenizer adds.
  const std::vector<TokenId>& opening = model.tokenizer.opening;
  if (opening.size() == 1 && ids.size() > 1 && ids[1] == opening.front()) ids.erase(ids.begin());
  if (!ids.empty()) return ids;
  // Where this token separates the texts of pretraining, a chat model's configuration still names a marker as the
  // first.
  for (const auto& [id, token] : model.tokenizer.special_tokens) {
    if (token == "<|endoftext|>") return {id};
  }
  if (!model.config.opening) throw Error("a prompt is empty, and the model has no token to start a text with");
  return {*model.config.opening};
}

/// Returns where the first special token stands that the template itself has written after the slot.
std::size_t first_marker_after(const TextTokenizer& tokenizer, const Prompt& prompt) {
  std::size_t first = prompt.after_slot.size();
  for (const auto [begin, end] : prompt.markup.after_slot) {
    const std::string_view markup = std::string_view(prompt.after_slot).substr(begin, end - begin);
    refuse_foreign_markers(tokenizer, markup);
    for (const auto& [id, token] : tokenizer.special_tokens) {
      if (const std::size_t place = markup.find(token); place != std::string_view::npos)
        first = std::min(first, begin + place);
    }
  }
  return first;
}

/// The text after the slot goes on from a word, so it is not encoded as the start of a text.
std::vector<TokenId> tokens_after_slot(const TextTokenizer& tokenizer, const Prompt& prompt) {
  const std::string_view text = prompt.after_slot;
  const std::size_t marker = first_marker_after(tokenizer, prompt);
  std::vector<TokenId> ids = tokenizer.segmenter->encode_after(prompt.replaced, text.substr(0, marker));
  if (marker == text.size()) return ids;
  std::vector<Span> markup;
  for (const auto [begin, end] : prompt.markup.after_slot) {
    if (end > marker) markup.push_back({std::max(begin, marker) - marker, end - marker});
  }
  const std::vector<TokenId> rest = encode_marked(tokenizer, text.substr(marker), markup);
  std::ranges::copy(std::span(rest).subspan(tokenizer.opening.size()), std::back_inserter(ids));
  return ids;
}

}  // namespace

Slot::Slot(const LoadedTextModel& model, PromptTree& tree, const Prompt& prompt, std::span<const TokenId> frame)
    : model_(model), tree_(tree), end_(prompt.end), before_(without_final_spaces(prompt.before_slot)) {
  is_spaced_ = before_.size() < prompt.before_slot.size();
  const Segmenter& segmenter = *model.tokenizer.segmenter;
  if (frame.empty()) {
    prompt_ = causal_prompt(model, before_, prompt.markup.before_slot);
  } else {
    prompt_ = segmenter.encode(before_);
    prompt_.insert(prompt_.begin(), frame.begin(), frame.end());
  }
  if (end_ == SlotEnd::text) {
    after_ = tokens_after_slot(model.tokenizer, prompt);
    if (after_.empty()) end_ = SlotEnd::word;
  }

  const std::size_t positions = model.config.decoder.max_tokens();
  const std::size_t for_prompt =
      positions - std::min(word_room, positions / 4) - std::min(after_.size(), positions / 2);
  is_shortened_ = after_.size() > positions / 2 || prompt_.size() > for_prompt;
  after_.resize(std::min(after_.size(), positions / 2));
  if (prompt_.size() > for_prompt) {
    const std::size_t kept = std::min(frame.empty() ? model.tokenizer.opening.size() : frame.size(), for_prompt);
    prompt_.erase(prompt_.begin() + static_cast<std::ptrdiff_t>(kept),
                  prompt_.end() - static_cast<std::ptrdiff_t>(for_prompt - kept));
  }
  require_own_tokens(model, prompt_);
  require_own_tokens(model, after_);
}

std::vector<TokenId> Slot::pieces_of(std::string_view word) const {
  const Segmenter& segmenter = *model_.tokenizer.segmenter;
  if (word.empty()) return {};
  std::vector<TokenId> pieces = before_.empty() && !is_spaced_
                                    ? segmenter.encode(word)
                                    : segmenter.encode_after("", (is_spaced_ ? " " : "") + std::string(word));
  require_own_tokens(model_, pieces);
  return pieces;
}

std::string Slot::word_of(std::span<const TokenId> pieces) const {
  std::string word;
  for (const TokenId id : pieces) {
    const Piece piece = model_.tokenizer.segmenter->piece(id);
    word += (piece.starts_word && !word.empty() ? " " : "") + piece.bytes;
  }
  return is_phrase(word) && std::ranges::equal(pieces_of(word), pieces) ? word : "";
}

TokenSet Slot::first_pieces() const {
  const bool is_marked = is_spaced_ || (before_.empty() && model_.tokenizer.segmenter->marks_word_after(""));
  return is_marked ? word_tokens().starts : word_tokens().parts;
}

TokenSet Slot::end_tokens() const {
  if (end_ == SlotEnd::word) return word_tokens().word_ends;
  return end_ == SlotEnd::answer ? word_tokens().answer_ends : TokenSet();
}

bool Slot::needs_end_token(std::string_view word) const {
  return end_ == SlotEnd::answer || (end_ == SlotEnd::word && !has_unspaced_script(word));
}

std::vector<double> Slot::log_probabilities(std::span<const std::string> words) const {
  std::size_t most_rows = values_in_a_pass / static_cast<std::size_t>(model_.config.vocabulary);
  most_rows = std::min<std::size_t>(most_rows, 512);
  std::vector<double> scores;
  while (scores.size() < words.size()) {
    try {
      std::ranges::copy(score_first(words.subspan(scores.size()), most_rows), std::back_inserter(scores));
    } catch (const OutOfMemory&) {
      if (most_rows <= 1) throw;
      most_rows /= 2;
    }
  }
  return scores;
}

std::vector<double> Slot::score_first(std::span<const std::string> words, std::size_t most_rows) const {
  const PromptTree::Place root = tree_.start(prompt_);
  // Words that begin with the same pieces share their nodes.
  std::map<std::pair<std::int64_t, TokenId>, PromptTree::Place> children;
  std::vector<NextTokens::Cell> cells;
  std::vector<std::size_t> word_of_cell;
  std::map<std::size_t, std::size_t> end_row_of_word;
  std::vector<double> scores;
  while (scores.size() < words.size() && (scores.empty() || tree_.waiting_rows() < most_rows)) {
    const std::size_t word = scores.size();
    std::vector<TokenId> tokens = pieces_of(words[word]);
    scores.push_back(tokens.empty() || tokens.size() > room() ? NAN : 0);
    if (std::isnan(scores.back())) continue;
    tokens.insert(tokens.end(), after_.begin(), after_.end());
    const bool has_end = needs_end_token(words[word]);
    PromptTree::Place place = root;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      cells.push_back({place.row, tokens[i]});
      word_of_cell.push_back(word);
      if (i + 1 == tokens.size() && !has_end) break;
      const auto [child, is_new] = children.try_emplace({place.node, tokens[i]});
      if (is_new) child->second = tree_.add(place.node, tokens[i]);
      place = child->second;
    }
    if (has_end) end_row_of_word[word] = place.row;
  }

  const auto next = tree_.run();
  const std::vector<float> values = next->look_up(cells);
  for (std::size_t cell = 0; cell < cells.size(); ++cell) scores[word_of_cell[cell]] += values[cell];
  const std::vector<float> ends = end_row_of_word.empty() ? std::vector<float>() : next->any_of(end_tokens());
  for (const auto& [word, row] : end_row_of_word) scores[word] += ends[row];
  return scores;
}

}  // namespace lexgrid
