#include "models/tokenizers/tokenizer.h"

#include <ranges>

#include "models/json_file.h"
#include "models/model_folder.h"
#include "models/tokenizers/post_processor.h"
#include "models/tokenizers/tokenizer_files.h"
#include "models/tokenizers/tokenizer_parts.h"
#include "models/tokenizers/vocabulary_file.h"

namespace lexgrid {
namespace {

TokenizerParts read_parts(const std::filesystem::path& path, const TokenizerConfig& config) {
  if (path.filename() == tokenizer_file) return parts_from_json(read_json(path), config);
  if (path.filename() == vocabulary_file) return parts_from_json(tokenizer_from_vocabulary(config), config);
  if (path.filename() == merges_file) return parts_from_json(tokenizer_from_merges(config), config);
  return parts_from_sentence_piece(path, config);
}

/// Throws where the files disagree on an added word, as they do where one of them belongs to another model.
void check_added_word(const AddedToken& word, const Vocabulary& vocabulary) {
  const std::string owner = vocabulary.token(word.id);
  if (owner == word.content) return;
  if (!owner.empty())
    throw Error("the added word '{}' has the id {}, which is that of '{}'", word.content, word.id, owner);
  if (const TokenId id = vocabulary.find(word.content); id != Vocabulary::absent)
    throw Error("the added word '{}' has the id {}, but {} in the vocabulary", word.content, word.id, id);
}

TextTokenizer assemble(TokenizerParts& parts) {
  TextTokenizer tokenizer{.opening = read_opening(parts.post_processor)};
  const Vocabulary& vocabulary = parts.model->vocabulary();
  for (AddedToken& token : parts.added) {
    if (!token.special) {
      check_added_word(token, vocabulary);
      continue;
    }
    tokenizer.special_tokens[token.id] = token.content;
    // Of two ids with one spelling, as CamemBERT has for `<unk>`, the `tokenizers` library finds the later.
    if (vocabulary.token(token.id) == token.content) token.id = vocabulary.at(token.content);
    tokenizer.special_tokens[token.id] = token.content;
    if (token.lstrip) tokenizer.absorbing_before.insert(token.id);
    if (token.rstrip) tokenizer.absorbing_after.insert(token.id);
  }
  tokenizer.segmenter = std::make_unique<Segmenter>(parts.added, std::move(parts.normalizer),
                                                    std::move(parts.pre_tokenizer), std::move(parts.model));
  return tokenizer;
}

TokenId find_mask(const TextTokenizer& tokenizer, const TokenizerConfig& config) {
  const std::string named = config.named_token("mask_token", "");
  for (const auto& [id, token] : tokenizer.special_tokens | std::views::reverse) {
    if (named.empty() ? token == "[MASK]" || token == "<mask>" : token == named) return id;
  }
  throw Error("it has no mask token");
}

/// Returns what `finish` makes of the folder's tokenizer. An error that names no file is given the main one's name.
template <typename Finish>
auto load_with(const std::filesystem::path& folder, const Finish& finish) {
  const std::vector<std::string> files =
      choose_tokenizer_files(folder, [&](const std::string& file) { return exists(folder / file); });
  if (files.empty()) throw Error("the model folder {} lacks {}", folder.string(), any_tokenizer_file);
  const TokenizerConfig config(folder, files);
  const std::filesystem::path path = folder / files.front();
  return blaming(path, [&] {
    try {
      TokenizerParts parts = read_parts(path, config);
      return finish(parts, config);
    } catch (const Error& error) {
      if (std::string_view(error.what()).starts_with((folder / "").string())) throw;
      throw Error(Location{path.string()}, "{}", error.what());
    }
  });
}

}  // namespace

TextTokenizer load_text_tokenizer(const std::filesystem::path& folder) {
  return load_with(folder, [](TokenizerParts& parts, const TokenizerConfig& /*config*/) { return assemble(parts); });
}

Tokenizer load_tokenizer(const std::filesystem::path& folder) {
  return load_with(folder, [](TokenizerParts& parts, const TokenizerConfig& config) {
    Tokenizer tokenizer{assemble(parts), read_frame(parts.post_processor)};
    tokenizer.mask = find_mask(tokenizer, config);
    return tokenizer;
  });
}

std::vector<TokenId> encode_marked(const TextTokenizer& tokenizer, std::string_view text,
                                   std::span<const Span> markup) {
  std::vector<TokenId> ids = tokenizer.segmenter->encode(text, TextPosition::start, markup);
  ids.insert(ids.begin(), tokenizer.opening.begin(), tokenizer.opening.end());
  return ids;
}

}  // namespace lexgrid
