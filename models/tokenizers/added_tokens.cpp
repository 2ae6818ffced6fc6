#include "models/tokenizers/added_tokens.h"

#include <algorithm>

#include <unicode/uchar.h>

#include "core/text.h"

namespace lexgrid {
namespace {

/// Unicode's `\w`.
bool is_word_character(char32_t character) {
  const auto has = [&](UProperty property) { return u_hasBinaryProperty(static_cast<UChar32>(character), property); };
  return has(UCHAR_ALPHABETIC) != 0 || has(UCHAR_JOIN_CONTROL) != 0 ||
         in_categories(character, U_GC_M_MASK | U_GC_ND_MASK | U_GC_PC_MASK);
}

bool is_inside_word(std::string_view text, Span span) {
  const std::u32string before = to_code_points(text.substr(0, span.begin));
  const std::u32string after = to_code_points(text.substr(span.end));
  return (!before.empty() && is_word_character(before.back())) || (!after.empty() && is_word_character(after.front()));
}

/// The span with the white space that the token takes in.
Span with_absorbed_spaces(std::string_view text, Span span, const AddedToken& token) {
  if (token.lstrip) {
    std::u32string before = to_code_points(text.substr(0, span.begin));
    while (!before.empty() && is_space(before.back())) before.pop_back();
    span.begin = to_utf8(before).size();
  }
  if (token.rstrip) {
    const std::u32string after = to_code_points(text.substr(span.end));
    span.end += to_utf8({after.begin(), std::ranges::find_if_not(after, is_space)}).size();
  }
  return span;
}

}  // namespace

void AddedTokenFinder::add(std::string_view spelling, const AddedToken& token) {
  std::size_t node = 0;
  for (const char byte : spelling) {
    node = nodes_[node].children.try_emplace(byte, nodes_.size()).first->second;
    if (node == nodes_.size()) nodes_.emplace_back();
  }
  if (nodes_[node].token) return;
  nodes_[node].token = tokens_.size();
  tokens_.push_back(token);
}

std::pair<const AddedToken*, std::size_t> AddedTokenFinder::longest_at(std::string_view text) const {
  std::pair<const AddedToken*, std::size_t> longest{nullptr, 0};
  const Node* node = &nodes_.front();
  for (std::size_t place = 0; place < text.size(); ++place) {
    const auto child = node->children.find(text[place]);
    if (child == node->children.end()) break;
    node = &nodes_[child->second];
    if (const auto token = node->token) longest = {&tokens_[*token], place + 1};
  }
  return longest;
}

std::vector<AddedTokenFinder::Part> AddedTokenFinder::split(std::string_view text,
                                                            const std::function<bool(Span)>& is_markup) const {
  std::vector<Part> parts;
  std::size_t done = 0;
  for (std::size_t place = 0; place < text.size();) {
    const auto [token, length] = longest_at(text.substr(place));
    const Span match{place, place + length};
    place += std::max<std::size_t>(length, 1);
    if (token == nullptr || (token->special && !is_markup(match))) continue;
    if (token->single_word && is_inside_word(text, match)) continue;
    const Span span = with_absorbed_spaces(text, match, *token);
    if (done < span.begin) parts.push_back({{done, span.begin}, std::nullopt});
    parts.push_back({span, token->id});
    done = span.end;
  }
  if (done < text.size()) parts.push_back({{done, text.size()}, std::nullopt});
  return parts;
}

}  // namespace lexgrid
