#include "models/bert_score.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/error.h"
#include "models/backend_loader.h"
#include "models/checkpoints/encoder_config.h"
#include "models/model_folder.h"
#include "models/model_store.h"
#include "models/word_encoder.h"

namespace lexgrid {
namespace {

void normalize_rows(std::span<float> rows, std::size_t width) {
  for (; !rows.empty(); rows = rows.subspan(width)) {
    const auto row = rows.first(width);
    const auto length = static_cast<float>(std::sqrt(std::transform_reduce(row.begin(), row.end(), row.begin(), 0.0)));
    for (float& value : row) value /= length;
  }
}

/// The special token at each end can be matched, but has no weight.
double inner_mean(const std::vector<float>& best) {
  return best.size() <= 2 ? 0
                          : std::reduce(best.begin() + 1, best.end() - 1, 0.0) / static_cast<double>(best.size() - 2);
}

double greedy_f1(std::span<float> candidate, std::span<float> reference, std::size_t width) {
  std::vector<float> for_candidate(candidate.size() / width, -1);
  std::vector<float> for_reference(reference.size() / width, -1);
  std::vector<float> cosines(for_candidate.size() * for_reference.size());
  load_backend().dot_products(candidate, reference, width, cosines);
  auto cosine = cosines.begin();
  for (float& of_row : for_candidate) {
    for (float& of_column : for_reference) {
      of_row = std::max(of_row, *cosine);
      of_column = std::max(of_column, *cosine++);
    }
  }
  const double precision = inner_mean(for_candidate);
  const double recall = inner_mean(for_reference);
  return precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall);
}

std::size_t bert_score_layer(const EncoderConfig& config, std::size_t layer) {
  if (std::cmp_greater(layer, config.layers))
    throw Error("BERTScore's model has {} layers, not {}", config.layers, layer);
  if (layer > 0) return layer;
  if (config.bert_score_layer) return *config.bert_score_layer;
  if (config.layers == 24) return 18;
  if (config.layers == 12) return 9;
  if (config.layers == 6) return 5;
  throw Error("BERTScore has no default layer for a model of {}; set 'meaning_layer'", config.layers);
}

}  // namespace

std::size_t BertScorer::resolve_layer(const std::filesystem::path& folder, std::size_t layer) {
  return bert_score_layer(read_encoder_config(folder / config_file), layer);
}

std::vector<double> BertScorer::f1(const WordInContext& reference, std::span<const WordInContext> candidates) const {
  const auto model = model_store(runtime_).masked_model(runtime_, model_, {.layers = layer_, .head = false});
  const std::size_t layer = bert_score_layer(model->config, layer_);
  const WordEncoder encoder(runtime_, model_, layer, layer);
  const std::size_t width = encoder.width();
  std::vector<WordInContext> texts{reference};
  texts.insert(texts.end(), candidates.begin(), candidates.end());
  std::vector<float> reference_rows;
  std::vector<double> scores;
  encoder.encode_texts(texts, [&](const WordEncoder::TextStates& states) {
    normalize_rows(states.tokens, width);
    if (reference_rows.empty()) {
      reference_rows.assign(states.tokens.begin(), states.tokens.end());
    } else {
      scores.push_back(greedy_f1(states.tokens, reference_rows, width));
    }
  });
  return scores;
}

}  // namespace lexgrid
