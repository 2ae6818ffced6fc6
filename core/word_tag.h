#pragma once

#include <string>
#include <string_view>

#include "core/text.h"

namespace lexgrid {

/// A word's analysis in the terms of Universal Dependencies.
struct WordTag {
  /// Such as "NOUN".
  std::string part_of_speech;
  /// Such as "Gender=Fem|Number=Plur", in the order of their names. Empty for none.
  std::string features;

  /// Empty where it has no such feature.
  std::string_view feature(std::string_view name) const {
    for (const std::string_view pair : split(features, '|')) {
      if (pair.substr(0, pair.find('=')) == name) return pair.substr(pair.find('=') + 1);
    }
    return {};
  }

  std::string text() const { return features.empty() ? part_of_speech : part_of_speech + '|' + features; }

  static WordTag from_text(std::string_view text) {
    const std::size_t bar = text.find('|');
    return {std::string(text.substr(0, bar)), std::string(bar == std::string_view::npos ? "" : text.substr(bar + 1))};
  }

  auto operator<=>(const WordTag&) const = default;
};

}  // namespace lexgrid
