#include <array>
#include <queue>
#include <unordered_map>
#include <utility>

#include "core/text.h"
#include "models/tokenizers/subword_model.h"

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

/// Byte-pair encoding. Its two forms differ in the symbols that a word starts from.
class Bpe : public SubwordModel {
 public:
  Bpe(const json& model, std::set<std::string> special)
      : SubwordModel(Vocabulary(model.at("vocab"))),
        special_(std::move(special)),
        takes_whole_words_(value_or(model, "ignore_merges", false)) {
    for (const char* affix : {"continuing_subword_prefix", "end_of_word_suffix"}) {
      if (!value_or<std::string>(model, affix, "").empty()) throw Error("BPE with an {} is not supported", affix);
    }
    merges_.reserve(model.at("merges").size());
    std::size_t rank = 0;
    for (const json& merge : model.at("merges")) {
      const auto [left, right] = halves_of(merge);
      if (special_.contains(left + right)) continue;
      merges_[key_of(vocabulary().at(left), vocabulary().at(right))] = {rank++, vocabulary().at(left + right)};
    }
  }

  void encode(const Fragment& fragment, std::vector<TokenId>& ids) const override {
    if (takes_whole_words_) {
      const std::string token = token_for(fragment.text);
      const TokenId whole = vocabulary().find(token);
      if (whole != Vocabulary::absent && !special_.contains(token)) return ids.push_back(whole);
    }
    append_merged(first_symbols(fragment.text), ids);
  }

 protected:
  /// How the vocabulary would spell this text.
  virtual std::string token_for(const std::string& text) const = 0;
  virtual std::vector<TokenId> first_symbols(const std::string& text) const = 0;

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

  static std::uint64_t key_of(TokenId left, TokenId right) {
    return std::uint64_t{static_cast<std::uint32_t>(left)} << 32U | static_cast<std::uint32_t>(right);
  }

  const Merge* merge_at(const std::vector<Symbol>& symbols, std::size_t left) const {
    if (left >= symbols.size() || symbols[left].next >= symbols.size()) return nullptr;
    const auto found = merges_.find(key_of(symbols[left].id, symbols[symbols[left].next].id));
    return found == merges_.end() ? nullptr : &found->second;
  }

  /// Merges the pair of lowest rank, leftmost first, until none is left.
  void append_merged(const std::vector<TokenId>& first, std::vector<TokenId>& ids) const {
    std::vector<Symbol> symbols;
    symbols.reserve(first.size());
    for (const TokenId id : first) symbols.push_back({id, symbols.size() - 1, symbols.size() + 1});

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

  std::set<std::string> special_;
  bool takes_whole_words_;
  std::unordered_map<std::uint64_t, Merge> merges_;
};

/// GPT-2's form, which starts from bytes. As in transformers, a byte that the vocabulary lacks is dropped.
class ByteLevelBpe : public Bpe {
 public:
  explicit ByteLevelBpe(const json& model) : Bpe(model, {}) {
    for (const char32_t character : byte_alphabet()) byte_ids_.push_back(vocabulary().find(to_utf8({&character, 1})));
  }

  Piece decode(const std::string& token) const override {
    std::string bytes;
    for (const char32_t character : to_code_points(token)) {
      const std::size_t byte = byte_alphabet().find(character);
      // An added token stands in the vocabulary as plain text.
      if (byte == std::u32string::npos) return piece_of_text(token);
      bytes += static_cast<char>(byte);
    }
    return piece_of_text(bytes);
  }

 private:
  std::string token_for(const std::string& text) const override {
    std::u32string token;
    for (const unsigned char byte : text) token += byte_alphabet()[byte];
    return to_utf8(token);
  }

  std::vector<TokenId> first_symbols(const std::string& text) const override {
    std::vector<TokenId> symbols;
    for (const unsigned char byte : text) {
      if (byte_ids_[byte] != Vocabulary::absent) symbols.push_back(byte_ids_[byte]);
    }
    return symbols;
  }

  std::vector<TokenId> byte_ids_;
};

/// SentencePiece's form, which starts from characters. One that the vocabulary lacks becomes bytes or is unknown.
class CharacterBpe : public Bpe {
 public:
  CharacterBpe(const json& model, const std::set<std::string>& special)
      : Bpe(model, special),
        falls_back_(value_or(model, "byte_fallback", false)),
        fuses_unknown_(value_or(model, "fuse_unk", false)) {
    if (const auto token = value_or<std::string>(model, "unk_token", ""); !token.empty())
      unknown_ = vocabulary().at(token);
  }

  Piece decode(const std::string& token) const override { return piece_of_marked_token(token); }

 private:
  std::string token_for(const std::string& text) const override { return text; }

  /// Empty unless the model falls back on bytes and has a token for each of these.
  std::vector<TokenId> bytes_of(const std::string& character) const {
    if (!falls_back_) return {};
    std::vector<TokenId> bytes;
    for (const unsigned char byte : character) {
      bytes.push_back(vocabulary().find(fmt::format("<0x{:02X}>", byte)));
      if (bytes.back() == Vocabulary::absent) return {};
    }
    return bytes;
  }

  std::vector<TokenId> first_symbols(const std::string& text) const override {
    std::vector<TokenId> symbols;
    bool follows_unknown = false;
    for (const char32_t code_point : to_code_points(text)) {
      const std::string character = to_utf8({&code_point, 1});
      const bool fuses = std::exchange(follows_unknown, false) && fuses_unknown_;
      if (const TokenId id = vocabulary().find(character); id != Vocabulary::absent) {
        symbols.push_back(id);
      } else if (const std::vector<TokenId> bytes = bytes_of(character); !bytes.empty()) {
        symbols.insert(symbols.end(), bytes.begin(), bytes.end());
      } else {
        if (!fuses && unknown_ != Vocabulary::absent) symbols.push_back(unknown_);
        follows_unknown = true;
      }
    }
    return symbols;
  }

  bool falls_back_;
  bool fuses_unknown_;
  TokenId unknown_ = Vocabulary::absent;
};

}  // namespace

std::unique_ptr<SubwordModel> make_byte_level_bpe(const json& model) {
  return std::make_unique<ByteLevelBpe>(model);
}

std::unique_ptr<SubwordModel> make_character_bpe(const json& model, const std::set<std::string>& special) {
  return std::make_unique<CharacterBpe>(model, special);
}

}  // namespace lexgrid
