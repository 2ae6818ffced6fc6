#pragma once

#include <optional>

#include "core/cache/memo.h"
#include "core/parameters.h"
#include "models/tagger.h"
#include "models/word_encoder.h"

namespace lexgrid {

/// Tags words in the place of a target. Tags are cached, and the encoder loads only for one that is not.
class SlotTagger {
 public:
  /// Declares the parameters `tagger` and `encoder`, for a component that tags.
  static std::vector<ParameterSpec> parameters();
  /// Returns the one tagger for those parameters. Throws where the tagger was trained on another encoder.
  static SlotTagger& shared(const Parameters& parameters, Runtime& runtime);

  SlotTagger(const Parameters& parameters, Runtime& runtime);

  /// Each word's tag in the instance's sentence. A phrase has that of its first word.
  std::vector<WordTag> tags(const Instance& instance, std::span<const std::string> words);
  WordTag target_tag(const Instance& instance);
  /// Whether each word has the target's form there.
  std::vector<bool> agreement(const Instance& instance, std::span<const std::string> words);

 private:
  std::vector<std::string> compute(const Instance& instance, std::span<const std::string> words);

  Resource encoder_files_;
  Runtime& runtime_;
  TaggerHead head_;
  Memo known_;
};

/// The encoder that a tagger reads unless it is told otherwise.
inline constexpr const char* default_tagger_encoder = "FacebookAI/xlm-roberta-base";

}  // namespace lexgrid
