#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "datasets/catalogue.h"
#include "datasets/treebank.h"
#include "lexicon/inflector.h"
#include "tests/support/fixtures.h"

namespace lexgrid::test {
namespace {

fs::path published_dela(const std::string& language) {
  return public_entry("dela-" + language);
}

/// Each reading with one code.
std::set<std::string> readings(const Dela& dela, const std::string& form) {
  std::set<std::string> all;
  for (const auto& [lemma, category, codes] : dela.entries(form)) {
    for (const std::string& code : codes) all.insert(fmt::format("{}.{}:{}", lemma, category, code));
  }
  return all;
}

TEST(Dela, ThePublishedAutomataAgreeWithTheirText) {
  REQUIRE_PREPARED("dela/en/delaf-en.common.dic");
  for (const auto& [language, file] : {std::pair{"en", "en/delaf-en.common.dic"},
                                       {"es", "es/delaf-es.common.dic"},
                                       {"pt", "pt/delaf-pt.common.dic"}}) {
    const auto automaton = load_dela_automaton(published_dela(language));
    const auto text = load_dela_text(public_data() / "dela" / file);
    std::size_t lines = 0;
    text->for_each_simple_word([&](const std::string& form, const std::string& /*lemma*/) {
      if (++lines % 7 == 0) {
        ASSERT_EQ(readings(*automaton, form), readings(*text, form)) << form;
      }
    });
    EXPECT_GT(lines, 100'000) << language;
  }
}

TEST(Dela, ReadsCompoundsFromBothForms) {
  REQUIRE_PUBLIC_DATA();
  for (const fs::path& path : {published_dela("en"), public_data() / "dela/en/sample-dlcf.dic"}) {
    EXPECT_THAT(readings(*load_dela(path), "angles of reflection"), ElementsAre("angle of reflection.N:p")) << path;
  }
}

TEST(Dela, TextIsTheSameHoweverItWasSaved) {
  const TemporaryFolder folder;
  for (const char* text :
       {"ran,run.V:I1s:I3s\n", "\uFEFF/ verbs\r\n\r\nran,run.V+z1:I1s/note\r\nran , run.V:I3s \r\n"}) {
    EXPECT_THAT(readings(*load_dela(folder.write("d.dic", text)), "ran"), ElementsAre("run.V:I1s", "run.V:I3s"))
        << text;
  }
  EXPECT_THAT(readings(*load_dela(folder.write("d.dic", R"(a\,b,a\.b.N)")), "a,b"), ElementsAre("a.b.N:"));
  EXPECT_THAT(error_of([&] { load_dela(folder.write("d.dic", "a,.N\nran run V\n")); }),
              HasSubstr("d.dic:2: expected an entry"));
}

TEST(Dela, GivesAParticipleTheFormsThatItsFileLacks) {
  const TemporaryFolder folder;
  const auto dela =
      load_dela(folder.write("d.dic", "hecho,hacer.V:Kms\nhecha,hacer.V:Kfs\nhechos,hecho.N:mp\nlibro,.N:ms\n"));
  EXPECT_THAT(readings(*dela, "hechas"), ElementsAre("hacer.V:Kfp"));
  EXPECT_THAT(readings(*dela, "hechos"), ElementsAre("hacer.V:Kmp", "hecho.N:mp"));
  EXPECT_EQ(dela->entries("hecha").size(), 1);
  EXPECT_THAT(readings(*dela, "libra"), IsEmpty());
}

TEST(Dela, ADamagedOrForeignDictionaryIsRefused) {
  REQUIRE_PUBLIC_DATA();
  const TemporaryFolder folder;
  const fs::path whole = published_dela("es");
  EXPECT_THAT(error_of([&] { check_dela(whole, "pt"); }), HasSubstr("is a dictionary of the language 'es'"));
  const std::string automaton = contents_of(whole);
  const std::string classes = contents_of(dela_companions(whole).at(0));
  const auto error_for = [&](std::size_t automaton_bytes, std::size_t class_bytes) {
    folder.write("d.inf", classes.substr(0, class_bytes));
    return error_of([&] { check_dela(folder.write("d.bin", automaton.substr(0, automaton_bytes)), "es"); });
  };
  EXPECT_THAT(error_for(automaton.size() / 2, classes.size()), HasSubstr("d.bin is damaged"));
  EXPECT_THAT(error_for(automaton.size(), 2000), HasSubstr("d.inf:1: expected the number of lines"));
}

TEST(Inflector, GivesAWordTheFormOfATag) {
  REQUIRE_PUBLIC_DATA();
  using Case = std::array<const char*, 3>;
  const std::map<std::string, std::vector<Case>> cases{
      {"en",
       {{"child", "NOUN|Number=Plur", "children"},
        {"Mice", "NOUN|Number=Sing", "Mouse"},
        {"taken", "VERB|Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin", "took"},
        {"stops", "VERB|Tense=Pres|VerbForm=Part", "stopping"},
        {"big", "ADJ|Degree=Sup", "biggest"},
        {"quickly", "NOUN|Number=Sing", "-"}}},
      {"es",
       {{"rojo", "ADJ|Gender=Fem|Number=Plur", "rojas"},
        {"tener", "VERB|Mood=Ind|Number=Plur|Person=3|Tense=Past|VerbForm=Fin", "tuvieron"},
        {"construir", "VERB|Gender=Fem|Number=Sing|Tense=Past|VerbForm=Part", "construida"},
        {"hechas", "VERB|Gender=Masc|Number=Plur|Tense=Past|VerbForm=Part", "hechos"},
        {"mesa", "NOUN|Gender=Masc|Number=Plur", "-"}}},
      {"pt",
       {{"ação", "NOUN|Gender=Fem|Number=Plur", "ações"},
        {"fazer", "VERB|Mood=Sub|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin", "faça"},
        {"abriu", "VERB|VerbForm=Ger", "abrindo"}}}};
  for (const auto& [language, own] : cases) {
    const Inflector inflector(published_dela(language));
    for (const auto& [word, tag, expected] : own) {
      EXPECT_EQ(inflector.inflect(word, dela_form(WordTag::from_text(tag), language)).value_or("-"), expected);
    }
  }
}

// The treebanks' words are in the form of their own tags, so this checks the codes against two outside sources.
TEST(Inflector, LeavesNearlyAllWordsOfATreebankAsTheyAre) {
  REQUIRE_PUBLIC_DATA();
  for (const std::string language : {"en", "es", "pt"}) {
    const Inflector inflector(published_dela(language));
    const Treebank treebank = read_treebank(public_entry(fmt::format("ud-{}-dev", language)));
    std::map<std::string, std::pair<double, double>> kept_of_all;
    for (std::size_t sentence = 0; sentence < treebank.words.size(); sentence += 3) {
      for (std::size_t i = 0; i < treebank.words[sentence].size(); ++i) {
        const std::string& word = treebank.words[sentence][i];
        const WordTag& tag = treebank.tags[sentence][i];
        auto& [kept, all] = kept_of_all[tag.part_of_speech];
        kept += inflector.inflect(word, dela_form(tag, language)) == word ? 1 : 0;
        ++all;
      }
    }
    for (const char* part : {"NOUN", "VERB", "ADJ"}) {
      const auto [kept, all] = kept_of_all[part];
      EXPECT_GT(kept / all, 0.85) << language << ' ' << part;
    }
  }
}

TEST(Forms, DifferOnlyInWhatBothTagsState) {
  const auto same = [](const char* first, const char* second) {
    return same_form(WordTag::from_text(first), WordTag::from_text(second));
  };
  EXPECT_TRUE(same("ADJ|Gender=Fem|Number=Sing", "ADJ|Number=Sing"));
  EXPECT_TRUE(same("PROPN|Number=Sing", "NOUN|Number=Sing"));
  EXPECT_TRUE(same("VERB|VerbForm=Ger", "VERB|Tense=Pres|VerbForm=Part"));
  EXPECT_FALSE(same("NOUN|Number=Sing", "NOUN|Number=Plur"));
  EXPECT_FALSE(same("NOUN|Number=Sing", "ADJ|Number=Sing"));
  EXPECT_FALSE(same("VERB|Tense=Past|VerbForm=Fin", "VERB|Tense=Past|VerbForm=Part"));
}

}  // namespace
}  // namespace lexgrid::test
