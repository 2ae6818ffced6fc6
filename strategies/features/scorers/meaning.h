#pragma once

#include "core/cache/memo.h"
#include "core/parameters.h"

namespace lexgrid {

/// How well a word keeps the meaning of the sentence. Scores are cached, and the model loads only for one that is not.
class Meaning {
 public:
  /// Declares the parameters `meaning_model` and `meaning_layer`.
  static std::vector<ParameterSpec> parameters();
  static Meaning& shared(const Parameters& parameters, Runtime& runtime);

  Meaning(Resource model, std::size_t layer, Runtime& runtime);

  /// BERTScore's F1 of the sentence with each word in the target's place, against the sentence itself.
  std::vector<double> scores(const Instance& instance, std::span<const std::string> words);

 private:
  Resource model_;
  std::size_t layer_;
  std::string key_;
  Runtime& runtime_;
  Memo known_;
};

}  // namespace lexgrid
