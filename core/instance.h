#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace lexgrid {

/// A range of bytes.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool operator==(const Span&) const = default;
};

/// One word to simplify, in its sentence. It holds no gold.
struct Instance {
  std::string language;
  std::string sentence;
  /// As the dataset spells it, which may differ in case from the sentence.
  std::string target;
  /// Empty where the sentence lacks the target. See ComponentInfo::needs_span.
  std::optional<Span> span;

  /// The sentence on either side of the target. Both throw without a span.
  std::string_view before() const;
  std::string_view after() const;
  /// The target as the sentence spells it. It too throws without a span.
  std::string spelling() const;

  /// Whether the word is the target in any letter case. Judging is stricter: like the shared tasks' scripts, it sets
  /// aside only the exact spelling.
  bool is_target(std::string_view word) const;
};

}  // namespace lexgrid
