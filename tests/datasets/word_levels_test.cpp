#include <set>

#include <fmt/format.h>

#include "core/text.h"
#include "tests/support/fixtures.h"
#include "training/level_examples.h"

namespace lexgrid::test {
namespace {

std::string located(std::string_view bytes) {
  const TemporaryFolder folder;
  const fs::path dictionary = folder.write("dictionary", "looked,look.V:K\nmice,mouse.N:p\n");
  std::string found;
  Reporter quiet;
  for (const LevelExample& row : locate_level_examples(folder.write("levels.tsv", bytes), {}, dictionary, quiet)) {
    const auto [before, word, after] = row.in_context();
    found += fmt::format("{} {} {}[{}]{}\n", row.lemma, row.level, before, word, after);
  }
  return found;
}

TEST(WordLevels, ReadTheSameHoweverTheyAreSaved) {
  for (const char* bytes : {
           "look up\tWell, she looked up \"cat\".\tB1\nmice\tMice ran.\tA2\n",
           "\uFEFFMy list\r\n\r\nlook up \tWell, she looked up \"cat\".\tb1\t\r\nmice\tMice ran.\tA2",
           "Word,Example,Level\nlook up,\"Well, she looked up \"\"cat\"\".\",B1\nmice,Mice ran.,A2\n,,\n",
           "Levels, 2024\nCEFR;POS;Sentence;Base word\nB1;v;\"Well, she looked up \"\"cat\"\".\";look up\nA2;;Mice "
           "ran.;mice\n",
           "look up\t\"Well, she looked up \"\"cat\"\".\"\tB1\nmice\tMice ran.\tA2\n",
       }) {
    EXPECT_EQ(located(bytes), "look up 3 Well, she [looked up] \"cat\".\nmouse 2 [Mice] ran.\n") << bytes;
  }
}

TEST(WordLevels, SkipARowWithoutAWord) {
  const TemporaryFolder folder;
  Warnings warnings;
  EXPECT_EQ(read_level_list(folder.write("levels.csv", "cat,A1\n,B2\ndog,A2\n"), warnings).size(), 2);
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("levels.csv:2: the row has no word")));
}

TEST(WordLevels, ComposeTheirAccents) {
  EXPECT_EQ(located("cafe\u0301\tA cafe\u0301.\tA1\n"), "café 1 A [café].\n");
}

TEST(WordLevels, FindAWordWithoutSpacesAroundIt) {
  EXPECT_EQ(located("eau\tDe l’eau.\tA1\ncat\tThe cat's toy\tA1\n水\t水を飲む\tA1\n"),
            "eau 1 De l’[eau].\ncat 1 The [cat]'s toy\n水 1 [水]を飲む\n");
}

TEST(WordLevels, NameTheLineAndTheCauseOfAMistake) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"cat\tA cat.\tA1\ndog\tA dog.\tD1\n", "levels.tsv:2: the level must be A1, A2, B1, B2, C1 or C2, not 'D1'"},
      {"cat\tA cat.\t1\n", "levels.tsv:1: the level must be"},
      {"cat\tA cat.\tA1\n\nrat\tA ratio.\tA1\n", "levels.tsv:3: 'rat' is missing from its example"},
      {"cat\t\tA1\n", "levels.tsv:1: 'cat' is missing from its example"},
      {"cat,Well, a cat.,A1\n", "levels.tsv:1: expected a word, an example and a level, but the row has 4 cells"},
      {"word\tlevel\ncat\tA1\n", "levels.tsv:1: no column is headed 'example'"},
      {"cat%1:05:00::\tA1\n", "set 'wordnet'"},
      {"\n", "holds no rows"}};
  for (const auto& [bytes, message] : cases) EXPECT_THAT(error_of([&] { located(bytes); }), HasSubstr(message));
}

TEST(WordLevels, TheJoinWithWordnetAgreesWithAnIndependentOne) {
  REQUIRE_PREPARED("cefr-wordnet/examples.tsv");
  const auto key = [](const WordLevel& row) {
    return fmt::format("{} {} {}", lowercase(row.word), row.level, row.example);
  };
  std::set<std::string> ours;
  Reporter quiet;
  for (const auto& row : locate_level_examples(public_entry("cefr-wordnet-en"), public_entry("wordnet-en"),
                                               public_entry("dela-en"), quiet)) {
    ours.insert(key(row));
  }
  const auto theirs = read_level_examples(public_data() / "cefr-wordnet/examples.tsv", quiet);
  const auto shared =
      static_cast<double>(std::ranges::count_if(theirs, [&](const auto& row) { return ours.contains(key(row)); }));
  std::cout << shared << " shared of " << ours.size() << " and " << theirs.size() << '\n';
  EXPECT_GT(shared / static_cast<double>(std::max(ours.size(), theirs.size())), 0.95);
}

}  // namespace
}  // namespace lexgrid::test
