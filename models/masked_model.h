#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/instance.h"
#include "core/prompt.h"
#include "core/proposal.h"
#include "core/runtime.h"

namespace lexgrid {

/// Part of every pass's key. Raise it with any change to what a tokenizer or a network gives, beyond rounding.
inline constexpr std::size_t masked_model_version = 3;

class MaskedModel {
 public:
  using Progress = std::function<void(std::size_t prompts_done)>;

  virtual ~MaskedModel() = default;

  /// The `count` likeliest tokens for each prompt's slot, in the prompts' order. With an injection they are
  /// whole words in lowercase, each with the probability of all its spellings.
  virtual std::vector<Proposal> predict(std::span<const Prompt> prompts, std::size_t count,
                                        const Progress& progress) const = 0;

  /// For each text, the mean loss of its pieces as each in turn is masked. Too long a text loses its end.
  virtual std::vector<double> mean_losses(std::span<const std::string> texts) const = 0;

  /// The tokens that hold any of the target, in its sentence.
  virtual std::size_t target_pieces(const Instance& instance) const = 0;
};

std::unique_ptr<MaskedModel> load_masked_model(const std::filesystem::path& folder, const ComputeOptions& options);

}  // namespace lexgrid
