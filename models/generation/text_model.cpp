#include "models/generation/text_model.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"
#include "models/generation/beam_search.h"
#include "models/generation/word_search.h"
#include "models/model_store.h"

namespace lexgrid {
namespace {

/// A translation model's texts begin with the token of their language, both those that it reads and those that it
/// writes.
std::optional<TokenId> token_of_language(const TextTokenizer& tokenizer, const std::string& language) {
  return has_language_tokens(tokenizer) ? std::optional(language_token(tokenizer, language)) : std::nullopt;
}

std::size_t longest_source(const LoadedTextModel& model) {
  if (!model.config.encoder) throw Error("a causal model cannot rewrite a text");
  return model.config.encoder->max_tokens();
}

std::vector<TokenId> encode_source(const LoadedTextModel& model, std::optional<TokenId> language,
                                   const std::string& text) {
  std::vector<TokenId> ids = model.tokenizer.segmenter->encode(text);
  if (const auto opening = language ? language : model.config.opening) ids.insert(ids.begin(), *opening);
  ids.resize(std::min(ids.size(), longest_source(model) - 1));
  ids.push_back(model.settings.end);
  require_own_tokens(model, ids);
  return ids;
}

/// The start of the text, as far as this many words and signs.
std::string_view first_tokens(std::string_view text, std::size_t count) {
  const std::vector<std::string_view> tokens = split_into_tokens(text);
  count = std::min(count, tokens.size());
  return count == 0 ? "" : std::string_view(text.begin(), tokens[count - 1].end());
}

std::string decode_beam(const LoadedTextModel& model, std::span<const TokenId> ids) {
  std::string bytes;
  for (const TokenId id : ids) {
    if (model.tokenizer.special_tokens.contains(id)) continue;
    const Piece piece = model.tokenizer.segmenter->piece(id);
    bytes += (piece.starts_word ? " " : "") + piece.bytes;
  }
  if (!model.config.line_end.empty()) boost::replace_all(bytes, model.config.line_end, " ");
  return fmt::to_string(fmt::join(split_at_spaces(repair_utf8(bytes)), " "));
}

}  // namespace

void TextModel::load() const {
  model_store(runtime_).text_model(runtime_, model_);
}

std::vector<std::vector<WrittenText>> TextModel::generate(std::span<const std::string> texts,
                                                          const std::string& language, std::size_t beams,
                                                          std::size_t max_tokens) const {
  const auto model = model_store(runtime_).text_model(runtime_, model_);
  const auto opening = token_of_language(model->tokenizer, language);
  std::vector<std::vector<TokenId>> sources;
  sources.reserve(texts.size());
  for (const std::string& text : texts) sources.push_back(encode_source(*model, opening, text));
  BeamSettings settings = model->settings;
  if (opening) settings.forced_first = opening;
  settings.beams = beams;
  settings.max_length = std::min(max_tokens, model->config.decoder.max_tokens());

  std::vector<std::vector<WrittenText>> written;
  for (const auto& sequences : beam_search(*model->network, sources, settings)) {
    auto& own = written.emplace_back();
    for (const auto& ids : sequences) own.push_back({ids, decode_beam(*model, ids)});
  }
  return written;
}

Proposal TextModel::substitutes(const Instance& instance, const SubstituteSearch& search) const {
  const auto model = model_store(runtime_).text_model(runtime_, model_);
  const auto language = token_of_language(model->tokenizer, instance.language);
  const std::vector<TokenId> source = encode_source(*model, language, instance.sentence);
  std::vector<TokenId> frame{model->settings.start};
  if (const auto opening = language ? language : model->config.opening) frame.push_back(*opening);

  PromptTree tree(model->network->start({&source, 1}), runtime_.compute().batch_tokens);
  const Prompt prompt{.before_slot = std::string(instance.before()),
                      .after_slot = std::string(first_tokens(instance.after(), search.words_ahead)),
                      .replaced = instance.spelling(),
                      .end = SlotEnd::text};
  const Slot slot(*model, tree, prompt, frame);
  const std::vector<std::string> words = words_in_beams(slot, search.beams, search.most_pieces);
  const std::vector<double> scores = slot.log_probabilities(words);

  Proposal proposal{.prompt = fmt::format("{} => {}", instance.sentence, prompt.before_slot),
                    .token_ids = slot.prompt(),
                    .shortened = slot.is_shortened() || source.size() == longest_source(*model),
                    .target_pieces = slot.pieces_of(prompt.replaced).size()};
  for (std::size_t i = 0; i < words.size(); ++i)
    proposal.candidates.push_back({.word = words[i], .scores = {{"probability", std::exp(scores[i])}}});
  sort_by_score(proposal.candidates, "probability");
  return proposal;
}

void check_text_model_language(const std::filesystem::path& folder, const std::string& language) {
  token_of_language(load_text_tokenizer(folder), language);
}

}  // namespace lexgrid
