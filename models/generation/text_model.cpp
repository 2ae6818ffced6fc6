#include "models/generation/text_model.h"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"
#include "models/backend_loader.h"
#include "models/checkpoints/seq2seq_config.h"
#include "models/model_folder.h"

namespace lexgrid {

TextModel::TextModel(const std::filesystem::path& folder, const ComputeOptions& options)
    : config_(read_seq2seq_config(folder / config_file)),
      settings_(read_beam_settings(folder)),
      tokenizer_(load_text_tokenizer(folder)),
      network_(load_backend().load_text_network(config_, *open_checkpoint(folder), processor_for(options))) {}

std::vector<TokenId> TextModel::encode(const std::string& text) const {
  std::vector<TokenId> ids = tokenizer_.segmenter->encode(text);
  if (config_.family == Seq2SeqConfig::Family::bart) ids.insert(ids.begin(), config_.opening);
  ids.resize(std::min(ids.size(), static_cast<std::size_t>(config_.positions - 1)));
  ids.push_back(settings_.end);
  if (std::ranges::max(ids) >= config_.vocabulary) {
    throw Error("the tokenizer gives ids outside the model's {} tokens, so it belongs to another model",
                config_.vocabulary);
  }
  return ids;
}

std::string TextModel::decode(std::span<const TokenId> ids) const {
  std::string bytes;
  for (const TokenId id : ids) {
    if (tokenizer_.special_tokens.contains(id)) continue;
    const Piece piece = tokenizer_.segmenter->piece(id);
    bytes += (piece.starts_word ? " " : "") + piece.bytes;
  }
  // Pegasus writes a line end so.
  if (config_.family == Seq2SeqConfig::Family::pegasus) boost::replace_all(bytes, "<n>", " ");
  return fmt::to_string(fmt::join(split_at_spaces(repair_utf8(bytes)), " "));
}

std::vector<std::vector<WrittenText>> TextModel::generate(std::span<const std::string> texts, std::size_t beams,
                                                          std::size_t max_tokens) const {
  std::vector<std::vector<TokenId>> sources;
  sources.reserve(texts.size());
  for (const std::string& text : texts) sources.push_back(encode(text));
  BeamSettings settings = settings_;
  settings.beams = beams;
  settings.max_length = std::min(max_tokens, static_cast<std::size_t>(config_.positions));

  std::vector<std::vector<WrittenText>> written;
  for (const auto& sequences : beam_search(*network_, sources, settings)) {
    auto& own = written.emplace_back();
    for (const auto& ids : sequences) own.push_back({ids, decode(ids)});
  }
  return written;
}

}  // namespace lexgrid
