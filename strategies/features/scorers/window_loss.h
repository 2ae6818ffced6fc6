#pragma once

#include "core/cache/memo.h"
#include "core/parameters.h"

namespace lexgrid {

/// How badly a word fits among its neighbours. Losses are cached, and the model loads only for one that is not.
class WindowLoss {
 public:
  /// Declares the parameter `loss_model`.
  static ParameterSpec parameter();
  static WindowLoss& shared(const Parameters& parameters, Runtime& runtime);

  WindowLoss(Resource model, Runtime& runtime);

  /// The mean masked loss of the pieces of eleven tokens, with each word in the target's place. The window is centred
  /// on it as far as the sentence allows.
  std::vector<double> losses(const Instance& instance, std::span<const std::string> words);

 private:
  Resource model_;
  Runtime& runtime_;
  Memo known_;
};

}  // namespace lexgrid
