#pragma once

#include <string>
#include <vector>

namespace lexgrid {

/// What a masked model is shown: context, then text around one slot. It is plain text, so "[MASK]" in it is no mask.
struct Prompt {
  /// How the context meets the text around the slot.
  enum class Joint {
    space,      ///< One segment, with a space between.
    separator,  ///< One segment, with the model's separator between.
    pair,       ///< Two segments, as the tokenizer encodes a pair.
  };

  /// Parts joined by a space. To fit a model, whole parts go from the last to the second, then the first one's start.
  std::vector<std::string> context;
  Joint joint = Joint::space;
  std::string before_slot;
  std::string after_slot;
};

}  // namespace lexgrid
