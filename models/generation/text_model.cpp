#include "models/generation/text_model.h"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"
#include "models/generation/beam_search.h"
#include "models/model_store.h"

namespace lexgrid {
namespace {

std::vector<TokenId> encode_source(const LoadedTextModel& model, const std::string& text) {
  std::vector<TokenId> ids = model.tokenizer.segmenter->encode(text);
  if (model.config.opening) ids.insert(ids.begin(), *model.config.opening);
  ids.resize(std::min(ids.size(), model.config.encoder.max_tokens() - 1));
  ids.push_back(model.settings.end);
  if (std::ranges::max(ids) >= model.config.vocabulary) {
    throw Error("the tokenizer gives ids outside the model's {} tokens, so it belongs to another model",
                model.config.vocabulary);
  }
  return ids;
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

std::vector<std::vector<WrittenText>> TextModel::generate(std::span<const std::string> texts, std::size_t beams,
                                                          std::size_t max_tokens) const {
  const auto model = model_store(runtime_).text_model(runtime_, model_);
  std::vector<std::vector<TokenId>> sources;
  sources.reserve(texts.size());
  for (const std::string& text : texts) sources.push_back(encode_source(*model, text));
  BeamSettings settings = model->settings;
  settings.beams = beams;
  settings.max_length = std::min(max_tokens, model->config.decoder.max_tokens());

  std::vector<std::vector<WrittenText>> written;
  for (const auto& sequences : beam_search(*model->network, sources, settings)) {
    auto& own = written.emplace_back();
    for (const auto& ids : sequences) own.push_back({ids, decode_beam(*model, ids)});
  }
  return written;
}

}  // namespace lexgrid
