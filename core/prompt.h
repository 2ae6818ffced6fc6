#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/instance.h"

namespace lexgrid {

/// What a model that reads from left to right takes to follow the word in a slot. Its probability counts with the
/// word's.
enum class SlotEnd {
  nothing,
  word,    ///< Anything that shows that the word is over, such as a space.
  answer,  ///< Punctuation, a line end or a special token, so that no further word follows.
  text,    ///< The text after the slot.
};

/// What a model is shown: context, then text around one slot. It is plain text, so "[MASK]" in it is no mask.
struct Prompt {
  /// How the context meets the text around the slot.
  enum class Joint {
    space,      ///< One segment, with a space between.
    separator,  ///< One segment, with the model's separator between.
    pair,       ///< Two segments, as the tokenizer encodes a pair.
  };

  /// The model reads the target in the slot, and favours the words whose embeddings are near its own.
  struct Injection {
    /// At this temperature no word is favoured, and every model reads the target itself, even one that would get a
    /// mask.
    static constexpr double unguided = std::numeric_limits<double>::infinity();

    std::string target;
    /// 0 leaves it to the model's family.
    double temperature = 0;
  };

  /// Masks pieces of a pair's first segment at random. That must be the sentence, and its target is spared.
  struct Noise {
    double share = 0;
    std::uint64_t seed = 0;
  };

  /// The ranges that the method wrote itself, of the context's first part and of the text around the slot. There
  /// alone, the spelling of one of the model's special tokens stands for that token.
  struct Markup {
    std::vector<Span> context;
    std::vector<Span> before_slot;
    std::vector<Span> after_slot;
  };

  /// Parts joined by a space. To fit a model, whole parts go from the last to the second, then the first one's start.
  std::vector<std::string> context;
  Joint joint = Joint::space;
  std::string before_slot;
  std::string after_slot;
  std::optional<Injection> injection;
  std::optional<Noise> noise;
  /// The method takes as many parts of the context as fit, so losing some is nothing to warn of.
  bool as_many_as_fit = false;
  /// The word that the slot replaces, as the sentence spells it. The text around the slot gets the tokens that it has
  /// beside this word.
  std::string replaced;
  std::string language;
  Markup markup;
  SlotEnd end = SlotEnd::word;
};

}  // namespace lexgrid
