#include "models/masked_model.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <unordered_map>

#include "core/error.h"
#include "core/text.h"
#include "models/backend_loader.h"
#include "models/batches.h"
#include "models/checkpoints/encoder_config.h"
#include "models/family_prompts.h"
#include "models/model_folder.h"
#include "models/tokenizers/prompt_encoding.h"
#include "models/tokenizers/word_in_context.h"

namespace lexgrid {
namespace {

class PretrainedModel : public MaskedModel {
 public:
  PretrainedModel(const std::filesystem::path& folder, const ComputeOptions& options)
      : config_(read_encoder_config(folder / config_file)),
        tokenizer_(load_tokenizer(folder)),
        network_(load_backend().load_encoder(config_, *open_checkpoint(folder), processor_for(options))),
        budget_(options.batch_tokens) {}

  std::vector<Proposal> predict(std::span<const Prompt> prompts, std::size_t count,
                                const Progress& progress) const override {
    std::vector<EncodedPrompt> encoded;
    encoded.reserve(prompts.size());
    for (const Prompt& prompt : prompts) encoded.push_back(encode_for_family(config_, tokenizer_, prompt));
    std::vector<MaskedSequence> sequences(encoded.size());
    std::ranges::transform(encoded, sequences.begin(), &EncodedPrompt::sequence);
    const auto injecting = std::ranges::find_if(prompts, [](const Prompt& one) { return one.injection.has_value(); });
    const auto words = injecting == prompts.end() ? std::vector<std::int64_t>() : words_of_tokens(injecting->language);

    std::vector<Proposal> proposals;
    budget_.for_each_batch(sequences, [&](std::span<const MaskedSequence> batch) {
      const bool injected = !batch.front().target.empty();
      for (const auto& tokens :
           injected ? network_->predict_injected(batch, words, count) : network_->predict(batch, count)) {
        proposals.push_back(describe(encoded[proposals.size()], tokens, prompts[proposals.size()].language));
      }
      if (progress) progress(proposals.size());
    });
    return proposals;
  }

  std::vector<double> mean_losses(std::span<const std::string> texts) const override {
    // Texts that differ in one piece are the same with that piece masked, and then share a pass.
    std::map<std::pair<std::vector<TokenId>, std::size_t>, std::size_t> places;
    std::vector<MaskedSequence> sequences;
    std::vector<std::vector<TokenId>> truths;
    std::vector<std::vector<std::size_t>> owners;
    std::vector<std::size_t> counts;
    for (const std::string& text : texts) {
      std::vector<TokenId> ids = pieces_of_word(tokenizer_, text, config_.max_tokens() - 2);
      ids.insert(ids.begin(), tokenizer_.frame.opening);
      ids.push_back(tokenizer_.frame.closing);
      for (std::size_t mask = 1; mask + 1 < ids.size(); ++mask) {
        std::vector<TokenId> masked = ids;
        masked[mask] = tokenizer_.mask;
        const auto [place, is_new] = places.try_emplace({masked, mask}, sequences.size());
        if (is_new) {
          sequences.emplace_back(masked, ids.size(), mask);
          truths.emplace_back();
          owners.emplace_back();
        }
        truths[place->second].push_back(ids[mask]);
        owners[place->second].push_back(counts.size());
      }
      counts.push_back(ids.size() - 2);
    }

    std::vector<double> means(texts.size());
    std::size_t done = 0;
    budget_.for_each_batch(sequences, [&](std::span<const MaskedSequence> batch) {
      const std::vector<float> losses = network_->losses(batch, std::span(truths).subspan(done, batch.size()));
      auto loss = losses.begin();
      for (const std::size_t text : std::span(owners).subspan(done, batch.size()) | std::views::join)
        means[text] += *loss++;
      done += batch.size();
    });
    for (std::size_t text = 0; text < texts.size(); ++text) means[text] /= static_cast<double>(counts[text]);
    return means;
  }

  std::size_t target_pieces(const Instance& instance) const override {
    const PlacedPieces placed = place_word(tokenizer_, {instance.before(), instance.spelling(), instance.after()});
    return placed.end - placed.first;
  }

 private:
  /// For each whole word among the tokens, the first token that spells it in any case. -1 for the others.
  std::vector<std::int64_t> words_of_tokens(const std::string& language) const {
    std::unordered_map<std::string, TokenId> firsts;
    std::vector<std::int64_t> words;
    for (TokenId id = 0; id < config_.vocabulary; ++id) {
      const Candidate token = spell(id, true);
      words.push_back(token.whole_word && !token.word.empty()
                          ? firsts.emplace(lowercase_in(token.word, language), id).first->second
                          : -1);
    }
    return words;
  }

  Candidate spell(TokenId id, bool expects_word_start) const {
    if (const auto special = tokenizer_.special_tokens.find(id); special != tokenizer_.special_tokens.end()) {
      return {special->second, false};
    }
    const Piece piece = tokenizer_.segmenter->piece(id);
    const bool is_whole = piece.starts_word || !expects_word_start;
    return {std::string(is_whole ? "" : tokenizer_.segmenter->continuation_mark()) + repair_utf8(piece.bytes),
            is_whole};
  }

  Proposal describe(const EncodedPrompt& prompt, std::span<const ScoredToken> tokens,
                    const std::string& language) const {
    Proposal proposal{prompt.text, prompt.sequence.ids, prompt.shortened, {}};
    const bool injected = !prompt.sequence.target.empty();
    for (const auto [id, score] : tokens) {
      if (injected && std::isinf(score)) break;
      Candidate& candidate = proposal.candidates.emplace_back(spell(id, prompt.expects_word_start));
      candidate.whole_word &= is_word(candidate.word);
      if (injected) candidate.word = lowercase_in(candidate.word, language);
      candidate.scores["probability"] = injected ? std::exp(double{score}) : score;
    }
    return proposal;
  }

  EncoderConfig config_;
  Tokenizer tokenizer_;
  std::unique_ptr<MaskedNetwork> network_;
  mutable TokenBudget budget_;
};

}  // namespace

std::unique_ptr<MaskedModel> load_masked_model(const std::filesystem::path& folder, const ComputeOptions& options) {
  return std::make_unique<PretrainedModel>(folder, options);
}

}  // namespace lexgrid
