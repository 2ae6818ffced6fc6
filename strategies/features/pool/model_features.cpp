#include "core/text.h"
#include "strategies/features/cefr_levels.h"
#include "strategies/features/embeddings.h"
#include "strategies/features/meaning.h"
#include "strategies/features/pool/groups.h"
#include "strategies/features/similarity.h"
#include "strategies/features/slot_tagger.h"

namespace lexgrid {
namespace {

using enum FeatureTable::Trend;

void add_word_similarity(Embeddings& embeddings, const Pool& pool, FeatureTable& table) {
  std::vector<std::string> words = pool.words;
  words.push_back(lowercase_in(pool.instance.target, pool.instance.language));
  const auto vectors = embeddings.alone(words);
  std::vector<double> to_target(pool.words.size());
  std::vector<double> to_leaders(pool.words.size());
  for (std::size_t i = 0; i < pool.words.size(); ++i) {
    to_target[i] = dot(vectors[i], vectors.back());
    for (const std::size_t leader : pool.leaders)
      to_leaders[i] += dot(vectors[i], vectors[leader]) / static_cast<double>(pool.leaders.size());
  }
  table.add_relative("word_similarity: to the target", to_target);
  table.add_relative("word_similarity: to the leaders", to_leaders);
}

void add_sentence_similarity(Embeddings& embeddings, const Pool& pool, FeatureTable& table) {
  std::vector<double> texts;
  std::vector<double> words;
  for (const auto [text, word] : embeddings.in_context(pool.instance, pool.words)) {
    texts.push_back(text);
    words.push_back(word);
  }
  table.add_relative("sentence_similarity: of the text", texts);
  table.add_relative("sentence_similarity: of the word in it", words);
}

void add_vectors(Similarity& similarity, const Pool& pool, FeatureTable& table) {
  table.add_relative("vectors: cosine", similarity.cosines(pool.instance, pool.words));
}

void add_grammar(SlotTagger& tagger, const Pool& pool, FeatureTable& table) {
  const std::vector<bool> agrees = tagger.agreement(pool.instance, pool.words);
  table.add("grammar: tagged like the target", rising, [&](std::size_t i) { return agrees[i] ? 1 : 0; });
}

void add_meaning(Meaning& meaning, const Pool& pool, FeatureTable& table) {
  table.add_relative("meaning: BERTScore", meaning.scores(pool.instance, pool.words));
}

void add_level(CefrLevels& levels, const Pool& pool, FeatureTable& table) {
  table.add("level: CEFR", falling, levels.levels(pool.instance, pool.words));
}

template <typename Feature, auto add>
FeatureGroup::Add with_shared(const Parameters& parameters, Runtime& runtime) {
  return std::bind_front(add, std::ref(Feature::shared(parameters, runtime)));
}

}  // namespace

FeatureGroup word_similarity_features() {
  return {"word_similarity", {Embeddings::parameter()}, with_shared<Embeddings, add_word_similarity>};
}

FeatureGroup sentence_similarity_features() {
  return {"sentence_similarity", {Embeddings::parameter()}, with_shared<Embeddings, add_sentence_similarity>};
}

FeatureGroup vector_features() {
  return {"vectors", {Similarity::parameter()}, with_shared<Similarity, add_vectors>};
}

FeatureGroup grammar_features() {
  return {"grammar", SlotTagger::parameters(), with_shared<SlotTagger, add_grammar>};
}

FeatureGroup meaning_features() {
  return {"meaning", Meaning::parameters(), with_shared<Meaning, add_meaning>};
}

FeatureGroup level_features() {
  return {"level", CefrLevels::parameters(), with_shared<CefrLevels, add_level>};
}

}  // namespace lexgrid
