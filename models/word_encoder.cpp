#include "models/word_encoder.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "models/backend_loader.h"
#include "models/checkpoints/encoder_config.h"
#include "models/model_folder.h"

namespace lexgrid {
namespace {

/// Where a word's pieces lie among all the tokens of a batch.
struct PlacedWord {
  std::size_t sentence = 0;
  std::size_t word = 0;
  std::size_t first = 0;
  std::size_t last = 0;
};

}  // namespace

WordEncoder::WordEncoder(const std::filesystem::path& folder, std::size_t first_layer, std::size_t last_layer,
                         const ComputeOptions& options)
    : config_(read_encoder_config(folder / config_file)),
      tokenizer_(load_tokenizer(folder)),
      first_layer_(first_layer),
      batch_tokens_(options.batch_tokens) {
  if (first_layer < 1 || first_layer > last_layer || std::cmp_greater(last_layer, config_.layers)) {
    throw Error("{} has the layers 1 to {}, not {} to {}", folder.string(), config_.layers, first_layer, last_layer);
  }
  config_.layers = static_cast<std::int64_t>(last_layer);
  network_ = load_backend().load_encoder(config_, *open_checkpoint(folder), options.device);
  load_backend().use_threads(options.threads);
}

void WordEncoder::encode(std::span<const Sentence> sentences, const Visit& visit) const {
  const auto width = static_cast<std::size_t>(config_.width);
  std::vector<MaskedSequence> batch;
  std::vector<PlacedWord> words;
  std::size_t tokens = 0;
  const auto run_batch = [&] {
    const std::vector<float> states = network_->states(batch, first_layer_);
    std::vector<float> both(2 * width);
    for (const PlacedWord& placed : words) {
      std::copy_n(&states[placed.first * width], width, both.data());
      std::copy_n(&states[placed.last * width], width, &both[width]);
      visit(placed.sentence, placed.word, both);
    }
    batch.clear();
    words.clear();
    tokens = 0;
  };

  std::vector<TokenId> ids{tokenizer_.frame.opening};
  const auto end_sequence = [&] {
    ids.push_back(tokenizer_.frame.closing);
    tokens += ids.size();
    batch.push_back({ids, ids.size(), 0});
    ids.resize(1);
    if (tokens >= batch_tokens_) run_batch();
  };
  for (std::size_t sentence = 0; sentence < sentences.size(); ++sentence) {
    for (std::size_t word = 0; word < sentences[sentence].size(); ++word) {
      std::vector<TokenId> pieces = tokenizer_.segmenter->encode(' ' + sentences[sentence][word]);
      // A word of invisible characters alone has no piece, and the mask stands in for it.
      pieces.resize(std::clamp<std::size_t>(pieces.size(), 1, config_.max_tokens() - 2), tokenizer_.mask);
      if (ids.size() + pieces.size() >= config_.max_tokens()) end_sequence();
      words.push_back({sentence, word, tokens + ids.size(), tokens + ids.size() + pieces.size() - 1});
      ids.insert(ids.end(), pieces.begin(), pieces.end());
    }
    end_sequence();
  }
  if (!batch.empty()) run_batch();
}

}  // namespace lexgrid
