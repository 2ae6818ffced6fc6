#include "models/word_encoder.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "models/backend_loader.h"
#include "models/checkpoints/encoder_config.h"
#include "models/model_folder.h"
#include "models/vectors/word_vectors.h"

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
      budget_(options.batch_tokens) {
  if (first_layer < 1 || first_layer > last_layer || std::cmp_greater(last_layer, config_.layers)) {
    throw Error("{} has the layers 1 to {}, not {} to {}", folder.string(), config_.layers, first_layer, last_layer);
  }
  config_.layers = static_cast<std::int64_t>(last_layer);
  config_.with_head = false;
  network_ = load_backend().load_encoder(config_, *open_checkpoint(folder), processor_for(options));
}

void WordEncoder::encode(std::span<const Sentence> sentences, const Visit& visit) const {
  const std::size_t width = this->width();
  std::vector<MaskedSequence> batch;
  std::vector<PlacedWord> words;
  std::size_t tokens = 0;
  const auto run_batch = [&] {
    std::vector<float> states;
    budget_.for_each_batch(batch, [&](std::span<const MaskedSequence> part) {
      std::ranges::copy(network_->states(part, first_layer_), std::back_inserter(states));
    });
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
    if (tokens >= budget_.tokens()) run_batch();
  };
  for (std::size_t sentence = 0; sentence < sentences.size(); ++sentence) {
    for (std::size_t word = 0; word < sentences[sentence].size(); ++word) {
      const auto pieces = pieces_of_word(tokenizer_, sentences[sentence][word], config_.max_tokens() - 2);
      if (ids.size() + pieces.size() >= config_.max_tokens()) end_sequence();
      words.push_back({sentence, word, tokens + ids.size(), tokens + ids.size() + pieces.size() - 1});
      ids.insert(ids.end(), pieces.begin(), pieces.end());
    }
    end_sequence();
  }
  if (!batch.empty()) run_batch();
}

void WordEncoder::encode_texts(std::span<const WordInContext> texts,
                               const std::function<void(const TextStates&)>& visit) const {
  std::vector<MaskedSequence> sequences;
  std::vector<Span> words;
  for (const WordInContext& text : texts) {
    const std::string before = ' ' + std::string(text.before);
    const auto [ids, first, end] = place_word(tokenizer_, {before, text.word, text.after});
    const std::size_t kept = std::min(ids.size(), config_.max_tokens() - 2);
    const std::size_t start = std::min(first - std::min(first, kept / 2), ids.size() - kept);
    std::vector<TokenId> framed{tokenizer_.frame.opening};
    std::ranges::copy(std::span(ids).subspan(start, kept), std::back_inserter(framed));
    framed.push_back(tokenizer_.frame.closing);
    sequences.push_back({framed, framed.size()});
    // A text without pieces has its closing token in the word's place.
    words.push_back({1 + first - start, 1 + std::max<std::size_t>(1, std::min(end - start, kept))});
  }
  std::size_t done = 0;
  budget_.for_each_batch(sequences, [&](std::span<const MaskedSequence> batch) {
    std::vector<float> states = network_->states(batch, first_layer_);
    std::span rest(states);
    for (const MaskedSequence& sequence : batch) {
      const auto own = rest.first(sequence.ids.size() * width());
      const Span word = words[done++];
      visit({own, own.subspan(word.begin * width(), (word.end - word.begin) * width())});
      rest = rest.subspan(own.size());
    }
  });
}

std::vector<float> WordEncoder::word_means(std::span<const WordInContext> texts) const {
  std::vector<float> means;
  encode_texts(texts, [&](const TextStates& states) {
    means.resize(means.size() + width());
    const auto mean = std::span(means).last(width());
    const std::size_t pieces = states.word.size() / width();
    for (std::size_t i = 0; i < states.word.size(); ++i)
      mean[i % width()] += states.word[i] / static_cast<float>(pieces);
  });
  return means;
}

void check_word_encoder(const std::filesystem::path& folder, const std::string& language) {
  if (read_encoder_config(folder / config_file).family == EncoderConfig::Family::xlnet) {
    throw Error("XLNet serves as a generator only; this takes a BERT, RoBERTa, XLM-RoBERTa or DistilBERT");
  }
  check_word_vectors(folder, language);
}

}  // namespace lexgrid
