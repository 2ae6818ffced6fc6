#include "models/word_encoder.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "models/checkpoints/encoder_config.h"
#include "models/model_folder.h"
#include "models/model_store.h"

namespace lexgrid {
namespace {

/// Where a word's pieces lie in its sequence's slot.
struct PlacedWord {
  std::size_t sentence = 0;
  std::size_t word = 0;
  std::size_t first = 0;
  std::size_t last = 0;
};

/// The text between its special tokens, with the word as its slot.
MaskedSequence frame_text(const LoadedMaskedModel& model, const WordInContext& text) {
  const std::string before = ' ' + std::string(text.before);
  const auto [ids, first, end] = place_word(model.tokenizer, {before, text.word, text.after});
  const std::size_t kept = std::min(ids.size(), model.config.max_tokens() - 2);
  const std::size_t start = std::min(first - std::min(first, kept / 2), ids.size() - kept);
  std::vector<TokenId> framed{model.tokenizer.frame.opening};
  std::ranges::copy(std::span(ids).subspan(start, kept), std::back_inserter(framed));
  framed.push_back(model.tokenizer.frame.closing);
  // A text without pieces has its closing token in the word's place.
  const std::size_t pieces = std::max<std::size_t>(1, std::min(end - start, kept)) - (first - start);
  return {.ids = framed, .second_segment = framed.size(), .mask = 1 + first - start, .masks = pieces};
}

}  // namespace

std::shared_ptr<LoadedMaskedModel> WordEncoder::borrow() const {
  auto model = model_store(runtime_).masked_model(runtime_, model_, {.layers = last_layer_, .head = false});
  if (first_layer_ < 1 || first_layer_ > last_layer_ || std::cmp_greater(last_layer_, model->config.layers)) {
    throw Error("{} has the layers 1 to {}, not {} to {}", model_.path.string(), model->config.layers, first_layer_,
                last_layer_);
  }
  return model;
}

std::size_t WordEncoder::width() const {
  return static_cast<std::size_t>(borrow()->config.width);
}

void WordEncoder::visit_slots(std::span<const MaskedSequence> sequences,
                              const std::function<void(std::span<float>)>& visit) const {
  const auto model = borrow();
  const auto width = static_cast<std::size_t>(model->config.width);
  // The states of a whole corpus would not fit, so only a few batches' sequences are sorted together.
  constexpr std::size_t batches_at_once = 4;
  while (!sequences.empty()) {
    std::size_t count = 0;
    for (std::size_t tokens = 0; count < sequences.size() && tokens / batches_at_once < model->budget.tokens(); ++count)
      tokens += sequences[count].ids.size();
    std::vector<std::vector<float>> slots(count);
    model->budget.for_each_batch(sequences.first(count), [&](std::span<const MaskedSequence> batch, auto places) {
      const std::vector<float> states = model->network->hidden_states(batch, first_layer_, last_layer_);
      const float* next = states.data();
      for (const std::size_t place : places) {
        slots[place].assign(next, next + sequences[place].masks * width);
        next += slots[place].size();
      }
    });
    for (std::vector<float>& states : slots) visit(states);
    sequences = sequences.subspan(count);
  }
}

void WordEncoder::encode(std::span<const Sentence> sentences, const Visit& visit,
                         std::optional<std::size_t> only_word) const {
  const auto model = borrow();
  const auto width = static_cast<std::size_t>(model->config.width);
  std::vector<MaskedSequence> sequences;
  std::vector<std::vector<PlacedWord>> words_by_sequence;
  std::vector<TokenId> ids{model->tokenizer.frame.opening};
  std::vector<PlacedWord> words;
  std::size_t slot = 0;
  const auto end_sequence = [&] {
    ids.push_back(model->tokenizer.frame.closing);
    if (!words.empty()) {
      sequences.push_back({.ids = ids, .second_segment = ids.size(), .mask = slot, .masks = words.back().last + 1});
      words_by_sequence.push_back(std::exchange(words, {}));
    }
    ids.resize(1);
  };
  for (std::size_t sentence = 0; sentence < sentences.size(); ++sentence) {
    for (std::size_t word = 0; word < sentences[sentence].size(); ++word) {
      const auto pieces = pieces_of_word(model->tokenizer, sentences[sentence][word], model->config.max_tokens() - 2);
      if (ids.size() + pieces.size() >= model->config.max_tokens()) end_sequence();
      if (words.empty()) slot = ids.size();
      if (only_word.value_or(word) == word)
        words.push_back({sentence, word, ids.size() - slot, ids.size() - slot + pieces.size() - 1});
      ids.insert(ids.end(), pieces.begin(), pieces.end());
    }
    end_sequence();
  }

  auto own_words = words_by_sequence.begin();
  std::vector<float> both(2 * width);
  visit_slots(sequences, [&](std::span<const float> states) {
    for (const PlacedWord& placed : *own_words++) {
      std::copy_n(&states[placed.first * width], width, both.data());
      std::copy_n(&states[placed.last * width], width, &both[width]);
      visit(placed.sentence, placed.word, both);
    }
  });
}

void WordEncoder::encode_texts(std::span<const WordInContext> texts,
                               const std::function<void(const TextStates&)>& visit) const {
  const auto model = borrow();
  const auto width = static_cast<std::size_t>(model->config.width);
  std::vector<MaskedSequence> sequences;
  std::vector<std::pair<std::size_t, std::size_t>> words;
  for (const WordInContext& text : texts) {
    MaskedSequence& sequence = sequences.emplace_back(frame_text(*model, text));
    words.emplace_back(std::exchange(sequence.mask, 0), std::exchange(sequence.masks, sequence.ids.size()));
  }
  auto word = words.begin();
  visit_slots(sequences, [&](std::span<float> states) {
    const auto [first, pieces] = *word++;
    visit({states, states.subspan(first * width, pieces * width)});
  });
}

std::vector<float> WordEncoder::word_means(std::span<const WordInContext> texts) const {
  const auto model = borrow();
  const auto width = static_cast<std::size_t>(model->config.width);
  std::vector<MaskedSequence> sequences;
  for (const WordInContext& text : texts) sequences.push_back(frame_text(*model, text));
  std::vector<float> means;
  visit_slots(sequences, [&](std::span<const float> states) {
    means.resize(means.size() + width);
    const auto mean = std::span(means).last(width);
    const std::size_t pieces = states.size() / width;
    for (std::size_t i = 0; i < states.size(); ++i) mean[i % width] += states[i] / static_cast<float>(pieces);
  });
  return means;
}

void check_word_encoder(const std::filesystem::path& folder, const std::string& language) {
  if (const EncoderConfig config = read_encoder_config(folder / config_file); !config.query_stream.empty()) {
    throw Error("{} serves as a generator only; this takes an encoder, such as a BERT or a RoBERTa",
                config.architecture);
  }
  check_model_language(folder, language);
}

}  // namespace lexgrid
