#include "models/masked_model.h"

#include <algorithm>
#include <future>
#include <map>
#include <unordered_map>

#include "core/text.h"
#include "models/model_prompt.h"
#include "models/model_store.h"
#include "models/prepared_ahead.h"
#include "models/tokenizers/prompt_encoding.h"
#include "models/tokenizers/word_in_context.h"

namespace lexgrid {
namespace {

Candidate spell(const Tokenizer& tokenizer, TokenId id, bool expects_word_start) {
  if (const auto special = tokenizer.special_tokens.find(id); special != tokenizer.special_tokens.end()) {
    return {special->second, false};
  }
  const Piece piece = tokenizer.segmenter->piece(id);
  const bool is_whole = piece.starts_word || !expects_word_start;
  return {std::string(is_whole ? "" : tokenizer.segmenter->continuation_mark()) + repair_utf8(piece.bytes), is_whole};
}

/// For each whole word of the vocabulary, in lowercase, the tokens that spell it in any case.
using Spellings = std::unordered_map<std::string, std::vector<TokenId>>;

Spellings spellings_of(const LoadedMaskedModel& model, const std::string& language, bool expects_word_start) {
  Spellings spellings;
  for (TokenId id = 0; id < model.config.vocabulary; ++id) {
    const Candidate token = spell(model.tokenizer, id, expects_word_start);
    if (token.whole_word && !token.word.empty()) spellings[lowercase_in(token.word, language)].push_back(id);
  }
  return spellings;
}

/// For each whole word among the tokens, the first token that spells it in any case. -1 for the others.
std::vector<std::int64_t> words_of_tokens(const Spellings& spellings, std::size_t vocabulary) {
  std::vector<std::int64_t> words(vocabulary, -1);
  for (const auto& [word, ids] : spellings) {
    for (const TokenId id : ids) words[static_cast<std::size_t>(id)] = ids.front();
  }
  return words;
}

CandidateList score_words(std::span<const std::string> words, const Spellings& spellings,
                          std::span<const LikelyToken> tokens, std::size_t vocabulary, const std::string& language) {
  std::vector<double> probabilities(vocabulary);
  for (const auto [id, probability] : tokens) probabilities[static_cast<std::size_t>(id)] = probability;
  CandidateList scored;
  for (const std::string& word : words) {
    const auto found = spellings.find(lowercase_in(word, language));
    if (found == spellings.end()) continue;
    double sum = 0;
    for (const TokenId id : found->second) sum += probabilities[static_cast<std::size_t>(id)];
    scored.push_back({word, true, {{"probability", sum}}});
  }
  return scored;
}

Proposal describe(const Tokenizer& tokenizer, const EncodedPrompt& prompt, std::span<const LikelyToken> tokens,
                  const std::string& language) {
  Proposal proposal{prompt.text, prompt.sequence.ids, prompt.shortened, {}};
  const bool injected = !prompt.sequence.target.empty();
  for (const auto [id, probability] : tokens) {
    Candidate& candidate = proposal.candidates.emplace_back(spell(tokenizer, id, prompt.expects_word_start));
    candidate.whole_word &= is_word(candidate.word);
    if (injected) candidate.word = lowercase_in(candidate.word, language);
    candidate.scores["probability"] = probability;
  }
  return proposal;
}

std::size_t bytes_of(const Prompt& prompt) {
  std::size_t bytes = prompt.before_slot.size() + prompt.after_slot.size();
  for (const std::string& part : prompt.context) bytes += part.size();
  return bytes;
}

}  // namespace

void MaskedModel::load() const {
  model_store(runtime_).masked_model(runtime_, model_);
}

std::vector<Proposal> MaskedModel::predict(std::span<const Prompt> prompts, std::size_t count, const Progress& progress,
                                           std::span<const std::vector<std::string>> to_score) const {
  const auto model = model_store(runtime_).masked_model(runtime_, model_);
  // The order must be known before the tokens are, so the length of a text stands in for their number.
  const auto order = longest_first(prompts.size(), [&](std::size_t place) { return bytes_of(prompts[place]); });
  const PreparedAhead<EncodedPrompt> encoded(
      order, [&](std::size_t place) { return encode_for_model(model->config, model->tokenizer, prompts[place]); });
  const auto vocabulary = static_cast<std::size_t>(model->config.vocabulary);
  std::map<bool, Spellings> by_word_start;
  const auto spellings_for = [&](std::size_t i) -> const Spellings& {
    const bool starts_word = prompts[i].injection || encoded[i].expects_word_start;
    const auto [place, is_new] = by_word_start.try_emplace(starts_word);
    if (is_new) place->second = spellings_of(*model, prompts[i].language, starts_word);
    return place->second;
  };
  const bool is_injected = !prompts.empty() && prompts.front().injection;
  const auto words = is_injected ? words_of_tokens(spellings_for(0), vocabulary) : std::vector<std::int64_t>();

  std::vector<Proposal> proposals(prompts.size());
  const auto describe_batch = [&](const std::vector<std::vector<LikelyToken>>& rows,
                                  std::span<const std::size_t> places) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::size_t i = places[row];
      const auto likeliest = std::span(rows[row]).first(std::min(count, rows[row].size()));
      proposals[i] = describe(model->tokenizer, encoded[i], likeliest, prompts[i].language);
      if (!to_score.empty())
        proposals[i].scored = score_words(to_score[i], spellings_for(i), rows[row], vocabulary, prompts[i].language);
    }
  };
  // Each batch's tokens are turned into words while the next batch runs.
  std::future<void> describing = std::async(std::launch::deferred, [] {});
  std::size_t done = 0;
  const auto run_batch = [&](std::span<const MaskedSequence> batch, std::span<const std::size_t> places) {
    auto rows = model->network->predict(batch, to_score.empty() ? count : vocabulary, words);
    describing.get();
    describing = std::async(std::launch::async, describe_batch, std::move(rows), places);
    if (progress) progress(done += batch.size());
  };
  model->budget.for_each_batch(
      order, [&](std::size_t place) -> const MaskedSequence& { return encoded[place].sequence; }, run_batch);
  describing.get();
  return proposals;
}

std::vector<double> MaskedModel::mean_losses(std::span<const std::string> texts) const {
  const auto model = model_store(runtime_).masked_model(runtime_, model_);
  // Texts that differ in one piece are the same with that piece masked, and then share a pass.
  std::map<std::pair<std::vector<TokenId>, std::size_t>, std::size_t> places;
  std::vector<MaskedSequence> sequences;
  std::vector<std::vector<TokenId>> truths;
  std::vector<std::vector<std::size_t>> owners;
  std::vector<std::size_t> counts;
  for (const std::string& text : texts) {
    std::vector<TokenId> ids = pieces_of_word(model->tokenizer, text, model->config.max_tokens() - 2);
    ids.insert(ids.begin(), model->tokenizer.frame.opening);
    ids.push_back(model->tokenizer.frame.closing);
    for (std::size_t mask = 1; mask + 1 < ids.size(); ++mask) {
      std::vector<TokenId> masked = ids;
      masked[mask] = model->tokenizer.mask;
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

  std::vector<std::vector<float>> scores(sequences.size());
  model->budget.for_each_batch(sequences, [&](std::span<const MaskedSequence> batch, auto in_batch) {
    std::vector<std::vector<TokenId>> asked;
    for (const std::size_t place : in_batch) asked.push_back(truths[place]);
    const std::vector<float> found = model->network->log_probabilities(batch, asked);
    auto next = found.begin();
    for (const std::size_t place : in_batch) {
      scores[place].assign(next, next + std::ssize(truths[place]));
      next += std::ssize(truths[place]);
    }
  });
  std::vector<double> means(texts.size());
  for (std::size_t place = 0; place < sequences.size(); ++place) {
    for (std::size_t i = 0; i < owners[place].size(); ++i) means[owners[place][i]] -= scores[place][i];
  }
  for (std::size_t text = 0; text < texts.size(); ++text) means[text] /= static_cast<double>(counts[text]);
  return means;
}

std::size_t MaskedModel::target_pieces(const Instance& instance) const {
  const auto model = model_store(runtime_).masked_model(runtime_, model_);
  const PlacedPieces placed = place_word(model->tokenizer, {instance.before(), instance.spelling(), instance.after()});
  return placed.end - placed.first;
}

}  // namespace lexgrid
