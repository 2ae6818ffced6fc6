#include "strategies/features/scorers/similarity.h"

#include <cmath>
#include <numeric>

#include "core/cache/digest.h"
#include "core/text.h"
#include "lexicon/vectors/word_vectors.h"
#include "models/masked_model.h"
#include "strategies/features/scorers/loading.h"

namespace lexgrid {
namespace {

constexpr std::size_t similarity_version = 1;

double cosine(const std::vector<float>& first, const std::vector<float>& second) {
  const auto dot = [](const auto& one, const auto& other) {
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
  };
  const double lengths = std::sqrt(dot(first, first) * dot(second, second));
  return lengths == 0 ? 0 : dot(first, second) / lengths;
}

}  // namespace

ParameterSpec Similarity::parameter() {
  return {.name = "vectors",
          .default_value = Resource{"cc.{language}.300"},
          .help = "Word vectors: a fastText .bin, a .vec or .vec.gz, a spaCy model's vocab/vectors, or a masked model.",
          .resource = {.kind = ResourceSpec::Kind::file_or_masked_model,
                       .check = check_word_vectors,
                       .companions = word_vectors_companions,
                       .versions = {similarity_version, masked_model_version}}};
}

Similarity& Similarity::shared(const Parameters& parameters, Runtime& runtime) {
  const auto& vectors = parameters.get<Resource>("vectors");
  return runtime.shared<Similarity>("similarity " + vectors.digest, vectors, runtime);
}

Similarity::Similarity(Resource vectors, Runtime& runtime)
    : vectors_(std::move(vectors)),
      runtime_(runtime),
      known_(runtime,
             KeyBuilder("cosines").add(similarity_version).add(masked_model_version).add(vectors_.digest).finish(),
             "word similarity") {}

std::vector<double> Similarity::cosines(const Instance& instance, std::span<const std::string> words) {
  return known_.numbers(instance, words, [&](std::span<const std::string> fresh) {
    const WordVectors& vectors = loaded_vectors(runtime_, vectors_);
    const auto listed = [&](const std::string& word) {
      return vectors.row_of(word) ? word : lowercase_in(word, instance.language);
    };
    const std::vector<float> target = vectors.vector_of(listed(instance.target));
    std::vector<double> found;
    for (const std::string& word : fresh) {
      const std::string spelling = listed(word);
      found.push_back(vectors.row_of(spelling) ? cosine(vectors.vector_of(spelling), target) : NAN);
    }
    return found;
  });
}

}  // namespace lexgrid
