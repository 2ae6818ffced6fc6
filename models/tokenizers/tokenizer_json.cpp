#include <algorithm>

#include "models/tokenizers/steps.h"
#include "models/tokenizers/tokenizer_parts.h"

namespace lexgrid {
namespace {

using nlohmann::json;

bool has_type(const json& step, const char* type) {
  return !step.is_null() && step.at("type") == type;
}

/// As in transformers, the settings override BERT's normalizer.
json configured_normalizer(json step, const json& settings) {
  if (!has_type(step, "BertNormalizer")) return step;
  step["handle_chinese_chars"] = value_or(settings, "tokenize_chinese_chars", step.at("handle_chinese_chars"));
  step["lowercase"] = value_or(settings, "do_lower_case", step.at("lowercase"));
  if (settings.contains("strip_accents")) step["strip_accents"] = settings.at("strip_accents");
  return step;
}

/// They also override a ByteLevel that stands alone.
json configured_pre_tokenizer(json step, const json& settings) {
  if (has_type(step, "ByteLevel"))
    step["add_prefix_space"] = value_or(settings, "add_prefix_space", step.at("add_prefix_space"));
  return step;
}

/// Older files do not name their model's type, but its keys tell.
std::unique_ptr<SubwordModel> make_model(const json& file, const std::set<std::string>& special) {
  const json& model = file.at("model");
  const json steps = steps_of(file.at("pre_tokenizer"), "pretokenizers");
  const auto byte_level = std::ranges::find_if(steps, [](const json& step) { return has_type(step, "ByteLevel"); });
  if (byte_level != steps.end()) {
    if (byte_level + 1 == steps.end() && model.contains("merges")) return make_byte_level_bpe(model);
    throw Error("the pre-tokenizer 'ByteLevel' is supported only as the last step before BPE");
  }
  if (model.contains("merges")) return make_character_bpe(model, special);
  if (model.contains("unk_id")) return make_unigram(model, special);
  if (model.contains("max_input_chars_per_word")) return make_word_piece(model);
  throw Error("its model is not supported; WordPiece, BPE and Unigram are");
}

}  // namespace

TokenizerParts parts_from_json(const json& file, const TokenizerConfig& config) {
  std::vector<AddedToken> added;
  for (const json& entry : file.at("added_tokens")) added.push_back(read_added_token(entry.at("id"), entry));
  added = config.with_configured_tokens(std::move(added));
  return {.added = added,
          .normalizer = make_normalizer(configured_normalizer(file.at("normalizer"), config.settings())),
          .pre_tokenizer = make_pre_tokenizer(configured_pre_tokenizer(file.at("pre_tokenizer"), config.settings())),
          .model = make_model(file, special_spellings(added)),
          .post_processor = file.value("post_processor", json())};
}

}  // namespace lexgrid
