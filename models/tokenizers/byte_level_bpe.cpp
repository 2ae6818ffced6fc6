#include <array>
#include <map>
#include <queue>

#include "core/text.h"
#include "models/tokenizers/regex.h"
#include "models/tokenizers/segmenter.h"
#include "models/tokenizers/vocabulary.h"

namespace lexgrid {
namespace {

using nlohmann::json;

/// The character that stands for each byte in the vocabulary: itself if printable, else the next from U+0100.
const std::u32string& byte_alphabet() {
  static const std::u32string alphabet = [] {
    std::u32string characters;
    char32_t spare = 0x100;
    for (char32_t byte = 0; byte < 0x100; ++byte) {
      const bool printable = (byte > 0x20 && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD);
      characters += printable ? byte : spare++;
    }
    return characters;
  }();
  return alphabet;
}

/// Files write a merge as "left right" or as a pair.
std::array<std::string, 2> halves_of(const json& merge) {
  if (merge.is_array()) return merge.get<std::array<std::string, 2>>();
  const auto& text = merge.get_ref<const std::string&>();
  const std::size_t space = text.find(' ');
  return {text.substr(0, space), text.substr(space + 1)};
}

class ByteLevelBpe : public Segmenter {
 public:
  ByteLevelBpe(const json& model, bool add_prefix_space)
      : vocabulary_(model.at("vocab")), add_prefix_space_(add_prefix_space) {
    for (const char32_t character : byte_alphabet()) byte_ids_.push_back(vocabulary_.find(to_utf8({&character, 1})));
    std::size_t rank = 0;
    for (const json& merge : model.at("merges")) {
      const auto [left, right] = halves_of(merge);
      merges_[{vocabulary_.at(left), vocabulary_.at(right)}] = {rank++, vocabulary_.at(left + right)};
    }
  }

  std::vector<TokenId> encode(std::string_view text) const override {
    const bool prefixed = add_prefix_space_ && !text.empty() && !text.starts_with(' ');
    return encode_after("", (prefixed ? " " : "") + std::string(text));
  }

  std::vector<TokenId> encode_after(std::string_view /*word*/, std::string_view text) const override {
    std::vector<TokenId> ids;
    for (const std::string& word : words_.find_all(text)) append_word(word, ids);
    return ids;
  }

  Piece piece(TokenId id) const override {
    std::string bytes;
    for (const char32_t character : to_code_points(vocabulary_.token(id))) {
      bytes += static_cast<char>(byte_alphabet().find(character));
    }
    const bool spaced = bytes.starts_with(' ');
    return {bytes.substr(spaced ? 1 : 0), spaced};
  }

  bool marks_word_after(std::string_view text) const override {
    return text.empty() ? add_prefix_space_ : text.ends_with(' ');
  }

 private:
  struct Merge {
    std::size_t rank = 0;
    TokenId result = 0;
  };

  /// A link in the chain of a word's symbols. One that was merged into its neighbour is `absent`.
  struct Symbol {
    TokenId id = 0;
    std::size_t previous = 0;
    std::size_t next = 0;
  };

  const Merge* merge_at(const std::vector<Symbol>& symbols, std::size_t left) const {
    if (left >= symbols.size() || symbols[left].next >= symbols.size()) return nullptr;
    const auto found = merges_.find({symbols[left].id, symbols[symbols[left].next].id});
    return found == merges_.end() ? nullptr : &found->second;
  }

  /// Merges the pair of lowest rank, leftmost first, until none is left.
  void append_word(std::string_view word, std::vector<TokenId>& ids) const {
    std::vector<Symbol> symbols;
    for (const unsigned char byte : word) {
      if (byte_ids_[byte] != Vocabulary::absent)
        symbols.push_back({byte_ids_[byte], symbols.size() - 1, symbols.size() + 1});
    }

    using RankAndPlace = std::pair<std::size_t, std::size_t>;
    std::priority_queue<RankAndPlace, std::vector<RankAndPlace>, std::greater<>> queue;
    const auto offer = [&](std::size_t left) {
      if (const Merge* merge = merge_at(symbols, left)) queue.emplace(merge->rank, left);
    };
    for (std::size_t left = 0; left < symbols.size(); ++left) offer(left);
    while (!queue.empty()) {
      const auto [rank, left] = queue.top();
      queue.pop();
      const Merge* merge = merge_at(symbols, left);
      if (merge == nullptr || merge->rank != rank) continue;  // A neighbour was merged since this was queued.
      Symbol& right = symbols[symbols[left].next];
      symbols[left] = {merge->result, symbols[left].previous, right.next};
      right.id = Vocabulary::absent;
      if (right.next < symbols.size()) symbols[right.next].previous = left;
      offer(symbols[left].previous);
      offer(left);
    }
    for (const Symbol& symbol : symbols) {
      if (symbol.id != Vocabulary::absent) ids.push_back(symbol.id);
    }
  }

  Vocabulary vocabulary_;
  bool add_prefix_space_;
  std::vector<TokenId> byte_ids_;
  std::map<std::pair<TokenId, TokenId>, Merge> merges_;
  /// GPT-2's words: contractions, then runs of letters, digits or signs with the space before them, then spaces.
  Regex words_{
      R"('(?:s|t|re|ve|m|ll|d)| ?\p{L}+| ?\p{N}+| ?[^\p{WSpace}\p{L}\p{N}]+|\p{WSpace}+(?!\P{WSpace})|\p{WSpace}+)"};
};

}  // namespace

std::unique_ptr<Segmenter> make_byte_level_bpe(const json& tokenizer, const json& config) {
  require_step(tokenizer, "normalizer", "none");
  require_step(tokenizer, "pre_tokenizer", "ByteLevel");
  const json& model = tokenizer.at("model");
  const json& pre_tokenizer = tokenizer.at("pre_tokenizer");
  if (!value_or(pre_tokenizer, "use_regex", true) || value_or(model, "ignore_merges", false) ||
      !value_or<std::string>(model, "continuing_subword_prefix", "").empty() ||
      !value_or<std::string>(model, "end_of_word_suffix", "").empty()) {
    throw Error("only RoBERTa's form of byte-level BPE is supported");
  }
  return std::make_unique<ByteLevelBpe>(
      model, value_or<bool>(config, "add_prefix_space", pre_tokenizer.at("add_prefix_space")));
}

}  // namespace lexgrid
