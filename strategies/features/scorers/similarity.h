#pragma once

#include "core/cache/memo.h"
#include "core/parameters.h"

namespace lexgrid {

/// How near a word's vector is to the target's. Cosines are cached, and the vectors load only for one that is not.
class Similarity {
 public:
  /// Declares the parameter `vectors`.
  static ParameterSpec parameter();
  static Similarity& shared(const Parameters& parameters, Runtime& runtime);

  Similarity(Resource vectors, Runtime& runtime);

  /// Each word as it is spelt, else in lowercase. NaN for one that the vocabulary lacks; otherwise 0 where nothing is
  /// known of the target.
  std::vector<double> cosines(const Instance& instance, std::span<const std::string> words);

 private:
  Resource vectors_;
  Runtime& runtime_;
  Memo known_;
};

}  // namespace lexgrid
