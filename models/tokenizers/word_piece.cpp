#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include "core/text.h"
#include "models/tokenizers/segmenter.h"
#include "models/tokenizers/vocabulary.h"

namespace lexgrid {
namespace {

using nlohmann::json;

bool is_invisible(char32_t character) {
  if (character == U'\t' || character == U'\n' || character == U'\r') return false;
  return character == U'\uFFFD' || in_categories(character, U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK);
}

bool is_punctuation(char32_t character) {
  return character < 0x80 ? std::ispunct(static_cast<int>(character)) != 0 : in_categories(character, U_GC_P_MASK);
}

bool is_ideograph(char32_t character) {
  // The `tokenizers` library's ranges, which differ slightly from Unicode's blocks.
  constexpr std::array<std::array<char32_t, 2>, 7> ranges{{{0x3400, 0x4DBF},
                                                           {0x4E00, 0x9FFF},
                                                           {0xF900, 0xFAFF},
                                                           {0x20000, 0x2A6DF},
                                                           {0x2A700, 0x2B81F},
                                                           {0x2B920, 0x2CEAF},
                                                           {0x2F800, 0x2FA1F}}};
  return std::ranges::any_of(ranges, [&](auto range) { return range[0] <= character && character <= range[1]; });
}

std::u32string without_accents(const std::u32string& text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string decomposed;
  icu::Normalizer2::getNFDInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(to_utf8(text)), status)
      .toUTF8String(decomposed);
  std::u32string stripped = to_code_points(decomposed);
  std::erase_if(stripped, [](char32_t character) { return in_categories(character, U_GC_MN_MASK); });
  return stripped;
}

class WordPiece : public Segmenter {
 public:
  /// As in transformers, `config` overrides the normalizer.
  WordPiece(const json& model, const json& normalizer, const json& config)
      : vocabulary_(model.at("vocab")),
        unknown_(vocabulary_.at(model.at("unk_token"))),
        mark_(model.at("continuing_subword_prefix")),
        longest_word_(model.at("max_input_chars_per_word")),
        clean_(normalizer.at("clean_text")),
        isolate_ideographs_(value_or<bool>(config, "tokenize_chinese_chars", normalizer.at("handle_chinese_chars"))),
        lowercase_(value_or<bool>(config, "do_lower_case", normalizer.at("lowercase"))),
        strip_accents_(value_or(config.contains("strip_accents") ? config : normalizer, "strip_accents", lowercase_)) {}

  std::vector<TokenId> encode(std::string_view text) const override { return encode_after("", text); }

  std::vector<TokenId> encode_after(std::string_view earlier, std::string_view text) const override {
    const std::u32string before = normalize(earlier);
    bool continues = !before.empty() && !is_space(before.back()) && !stands_alone(before.back());
    std::vector<TokenId> ids;
    std::u32string word;
    for (const char32_t character : normalize(text)) {
      const bool alone = stands_alone(character);
      if (!alone && !is_space(character)) {
        word += character;
        continue;
      }
      append_word(word, std::exchange(continues, false), ids);
      word.clear();
      if (alone) append_word({&character, 1}, false, ids);
    }
    append_word(word, continues, ids);
    return ids;
  }

  Piece piece(TokenId id) const override {
    const std::string token = vocabulary_.token(id);
    const bool continues = token.size() > mark_.size() && token.starts_with(mark_);
    return {continues ? token.substr(mark_.size()) : token, !continues};
  }

  bool marks_word_after(std::string_view /*text*/) const override { return true; }
  std::string_view continuation_mark() const override { return mark_; }

 private:
  bool stands_alone(char32_t character) const {
    return is_punctuation(character) || (isolate_ideographs_ && is_ideograph(character));
  }

  std::u32string normalize(std::string_view raw) const {
    std::u32string text = to_code_points(raw);
    if (clean_) std::erase_if(text, is_invisible);
    if (strip_accents_) text = without_accents(text);
    return lowercase_ ? to_code_points(lowercase_each(to_utf8(text))) : text;
  }

  /// Takes the longest piece again and again. A word that cannot be spelt whole is one unknown token.
  void append_word(std::u32string_view word, bool continues, std::vector<TokenId>& ids) const {
    const std::size_t start = ids.size();
    const bool too_long = word.size() > longest_word_;
    for (std::size_t length = word.size(); !too_long && length > 0;) {
      const TokenId id =
          vocabulary_.find((continues || ids.size() > start ? mark_ : "") + to_utf8(word.substr(0, length)));
      if (id == Vocabulary::absent) {
        --length;
        continue;
      }
      ids.push_back(id);
      word.remove_prefix(length);
      length = word.size();
    }
    if (word.empty()) return;
    ids.resize(start);
    ids.push_back(unknown_);
  }

  Vocabulary vocabulary_;
  TokenId unknown_;
  std::string mark_;
  std::size_t longest_word_;
  bool clean_;
  bool isolate_ideographs_;
  bool lowercase_;
  bool strip_accents_;
};

}  // namespace

std::unique_ptr<Segmenter> make_word_piece(const json& tokenizer, const json& config) {
  require_step(tokenizer, "normalizer", "BertNormalizer");
  require_step(tokenizer, "pre_tokenizer", "BertPreTokenizer");
  return std::make_unique<WordPiece>(tokenizer.at("model"), tokenizer.at("normalizer"), config);
}

}  // namespace lexgrid
