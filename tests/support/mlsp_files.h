#pragma once

#include <string>

#include <fmt/format.h>

#include "core/text.h"
#include "tests/support/fixtures.h"

namespace lexgrid::test {

/// The first rows of an MLSP test set as its file has them, each followed by the words that `words_of` gives its
/// number.
template <typename Words>
std::string mlsp_test_rows(const std::string& language, const Words& words_of, std::size_t most = 1000) {
  const std::string file = contents_of(public_entry(fmt::format("mlsp2024-{}-test", language)));
  std::string text;
  std::size_t row = 0;
  for (const std::string_view line : split(trim_end(file), '\n')) {
    if (row < most) text += fmt::format("{}\t{}\n", trim_end(line), words_of(row++));
  }
  return text;
}

/// A file in the layout of the hub's gated gold. Its words are invented: two votes for "zzsecret" and one for
/// "zzhidden".
inline std::string invented_mlsp_gold(const std::string& language) {
  std::string text = "id\tlanguage\tcontext\ttarget";
  for (std::size_t i = 1; i <= 30; ++i) text += fmt::format("\tsubstitution_{}", i);
  const std::string rows = mlsp_test_rows(language, [](std::size_t /*row*/) { return "zzsecret\tzzsecret\tzzhidden"; });
  std::size_t row = 0;
  for (const std::string_view line : split(trim_end(rows), '\n'))
    text += fmt::format("\n{0}_{1}\t{0}\t{2}{3}", language, ++row, line, std::string(27, '\t'));
  return text + '\n';
}

}  // namespace lexgrid::test
