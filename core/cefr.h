#pragma once

#include <string>
#include <vector>

namespace lexgrid {

/// The levels of the Common European Framework of Reference. A level's number is its place here, from 1.
inline const std::vector<std::string>& cefr_names() {
  static const std::vector<std::string> names{"A1", "A2", "B1", "B2", "C1", "C2"};
  return names;
}

/// 0 for any other text.
inline int cefr_level(const std::string& name) {
  int level = 0;
  for (const std::string& known : cefr_names()) {
    ++level;
    if (known == name) return level;
  }
  return 0;
}

}  // namespace lexgrid
