#include "models/masked_model.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "models/backend_loader.h"
#include "models/checkpoints/encoder_config.h"
#include "models/model_folder.h"
#include "models/tokenizers/prompt_encoding.h"

namespace lexgrid {
namespace {

class PretrainedModel : public MaskedModel {
 public:
  PretrainedModel(const std::filesystem::path& folder, const ComputeOptions& options)
      : config_(read_encoder_config(folder / config_file)),
        tokenizer_(load_tokenizer(folder)),
        network_(load_backend().load_encoder(config_, *open_checkpoint(folder), options.device)),
        batch_tokens_(options.batch_tokens) {
    load_backend().use_threads(options.threads);
  }

  std::vector<Proposal> predict(std::span<const Prompt> prompts, std::size_t count,
                                const Progress& progress) const override {
    std::vector<EncodedPrompt> encoded;
    encoded.reserve(prompts.size());
    for (const Prompt& prompt : prompts) encoded.push_back(encode(prompt));

    std::vector<Proposal> proposals;
    while (proposals.size() < encoded.size()) {
      const auto batch = next_batch(std::span(encoded).subspan(proposals.size()));
      for (const auto& tokens : network_->predict(batch, count)) {
        proposals.push_back(describe(encoded[proposals.size()], tokens));
      }
      if (progress) progress(proposals.size());
    }
    return proposals;
  }

 private:
  EncodedPrompt encode(const Prompt& prompt) const {
    EncodedPrompt encoded = encode_prompt(tokenizer_, prompt, config_.max_tokens());
    if (const auto [least, most] = std::ranges::minmax(encoded.sequence.ids); least < 0 || most >= config_.vocabulary) {
      throw Error("the tokenizer gives ids outside the model's {} tokens, so it belongs to another model",
                  config_.vocabulary);
    }
    return encoded;
  }

  /// Batches are not padded, so sorting by length would gain nothing.
  std::vector<MaskedSequence> next_batch(std::span<const EncodedPrompt> waiting) const {
    std::vector<MaskedSequence> batch;
    std::size_t tokens = 0;
    for (const EncodedPrompt& prompt : waiting) {
      tokens += prompt.sequence.ids.size();
      if (tokens > batch_tokens_ && !batch.empty()) break;
      batch.push_back(prompt.sequence);
    }
    return batch;
  }

  Candidate spell(TokenId id, bool expects_word_start) const {
    if (const auto special = tokenizer_.special_tokens.find(id); special != tokenizer_.special_tokens.end()) {
      return {special->second, false};
    }
    const Piece piece = tokenizer_.segmenter->piece(id);
    const std::string mark(piece.starts_word ? "" : tokenizer_.segmenter->continuation_mark());
    return {mark + repair_utf8(piece.bytes), piece.starts_word || !expects_word_start};
  }

  Proposal describe(const EncodedPrompt& prompt, std::span<const ScoredToken> tokens) const {
    Proposal proposal{prompt.text, prompt.sequence.ids, prompt.shortened, {}};
    for (const auto [id, probability] : tokens) {
      proposal.candidates.push_back(spell(id, prompt.expects_word_start));
      proposal.candidates.back().scores["probability"] = probability;
    }
    return proposal;
  }

  EncoderConfig config_;
  Tokenizer tokenizer_;
  std::unique_ptr<MaskedNetwork> network_;
  std::size_t batch_tokens_;
};

}  // namespace

std::unique_ptr<MaskedModel> load_masked_model(const std::filesystem::path& folder, const ComputeOptions& options) {
  return std::make_unique<PretrainedModel>(folder, options);
}

}  // namespace lexgrid
