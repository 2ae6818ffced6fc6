#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/prompt.h"
#include "core/proposal.h"

namespace lexgrid {

/// Part of every pass's key. Raise it with any change to what a tokenizer or a network gives.
inline constexpr std::size_t masked_model_version = 1;

/// How to compute. None of it changes a result beyond rounding, so none of it is in a key.
struct ComputeOptions {
  std::string device = "cpu";
  /// 0 leaves the choice to libtorch.
  int threads = 0;
  /// A batch takes prompts until it would pass this many tokens.
  std::size_t batch_tokens = 1024;
};

class MaskedModel {
 public:
  using Progress = std::function<void(std::size_t prompts_done)>;

  virtual ~MaskedModel() = default;

  /// The `count` likeliest tokens for each prompt's slot, in the prompts' order.
  virtual std::vector<Proposal> predict(std::span<const Prompt> prompts, std::size_t count,
                                        const Progress& progress) const = 0;
};

std::unique_ptr<MaskedModel> load_masked_model(const std::filesystem::path& folder, const ComputeOptions& options);

}  // namespace lexgrid
