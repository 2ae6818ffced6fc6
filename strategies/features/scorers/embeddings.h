#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/cache/memo.h"
#include "core/instance.h"
#include "core/parameters.h"
#include "models/word_encoder.h"

namespace lexgrid {

/// Similarities by a sentence encoder, whose vector of a text is the mean of its last layer.
class Embeddings {
 public:
  struct InContext {
    /// Cosines with the original: of the words around the target with this one in its place, and of this one there.
    double text = 0;
    double word = 0;
  };

  /// Declares the parameter `embedder`.
  static ParameterSpec parameter();
  static Embeddings& shared(const Parameters& parameters, Runtime& runtime);

  Embeddings(Resource model, Runtime& runtime);

  // Both are cached for the instance, and load the model only for an answer that is not.

  /// Returns the mean cosine of each word, alone, with the others.
  std::vector<double> mean_cosines(const Instance& instance, std::span<const std::string> words,
                                   std::span<const std::string> others);
  std::vector<InContext> in_context(const Instance& instance, std::span<const std::string> words);

 private:
  /// Returns the unit vector of each word alone. They last as long as this object.
  std::vector<std::span<const float>> alone(std::span<const std::string> words);
  const WordEncoder& encoder();

  Resource model_;
  Runtime& runtime_;
  std::optional<WordEncoder> encoder_;
  std::unordered_map<std::string, std::vector<float>> alone_;
  Memo in_context_;
  Memo mean_cosines_;
};

}  // namespace lexgrid
