#include <fmt/ranges.h>

#include "models/word_scorer.h"
#include "strategies/context/prompt_template.h"
#include "strategies/features/pool/feature_table.h"
#include "strategies/features/thesaurus.h"
#include "strategies/generation/chat_prompts.h"
#include "strategies/registries.h"
#include "tests/support/fixtures.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

constexpr const char* thesaurus_text =
    "UTF-8\npurchase|2\n(verb)|buy|pick up|get (generic term)|sell (antonym)\n(noun)|deal|Buy\npick up|1\n-|lift\n";
constexpr const char* dictionary_text =
    "purchased,purchase.V:K\nbuy,.V:W\nbought,buy.V:K\npick,.V:W\npicked,pick.V:K\nget,.V:W\ngot,get.V:K\n"
    "sold,sell.V:K\nsell,.V:W\ndeal,.N:s\nup,.PART\n";

Instance purchased() {
  return {"en", "She purchased {it}.", "purchased", Span{4, 13}};
}

Settings lexical_resources(const Workbench& bench) {
  return {{"thesaurus", bench.file("thesaurus", thesaurus_text)},
          {"dictionary", bench.file("dictionary", dictionary_text)},
          {"list", bench.file("list", "got 900\nup 800\nbought 100\npicked 10\nunfathomable 1\n")}};
}

std::vector<std::string> proposed(Generator& generator, std::size_t count = 10) {
  return words_of(generator.propose(std::vector{purchased()}, count, [](std::size_t) {}).at(0).candidates);
}

TEST(Generators, KeepTheOutputOfTheirVersion) {
  REQUIRE_PYTHON();
  Workbench bench;
  Settings settings = lexical_resources(bench);
  settings["vectors"] = bench.file("vectors", "purchased 1 0\nsold 1 1\nbought 9 1\n");
  settings["model"] = resource_at(tiny_model("bert"));
  settings["pieces"] = 6;
  std::map<std::string, std::string> pins;
  for (const Component<Generator>& component : generators().components) {
    // These two only pass on what others answer.
    if (component.name == "chat" || component.name == "program") continue;
    const auto generator = bench.make(component, settings);
    const std::vector<std::string> words = proposed(*generator);
    pins[fmt::format("{} {}", component.name, component.version)] = fmt::to_string(fmt::join(words, ", "));
    EXPECT_THAT(proposed(*generator, 1), ElementsAre(words.at(0)));
  }
  EXPECT_EQ(pins, (std::map<std::string, std::string>{{"lexicon 2", "bought, got, up, picked"},
                                                      {"thesaurus 1", "bought, got, picked up"},
                                                      {"neighbours 1", "bought, sold"}}));
}

TEST(Generators, TheLexiconKeepsSpellingsAndDropsWhatTheModelCannotTellApart) {
  REQUIRE_PYTHON();
  Workbench bench;
  const auto lexicon =
      bench.make(generators().at("lexicon"), {{"model", resource_at(tiny_model("bert"))},
                                              {"pieces", 6},
                                              {"list", bench.file("list", "Got 9\ngot 2\nup 8\núp 1\n")}});
  EXPECT_THAT(proposed(*lexicon), testing::UnorderedElementsAre("Got", "up"));
}

TEST(Generators, LexicalFiltersReadInflectedWords) {
  Workbench bench;
  const CandidateList list{{"sold"}, {"Bought"}, {"picked up"}, {"picked zz"}, {"she"}};
  const auto kept = [&](const char* name) {
    return words_of(bench.make(filters().at(name), lexical_resources(bench))->apply(purchased(), list));
  };
  EXPECT_THAT(kept("no_antonyms"), ElementsAre("Bought", "picked up", "picked zz", "she"));
  EXPECT_THAT(kept("in_dictionary"), ElementsAre("sold", "Bought", "picked up"));
  EXPECT_THAT(kept("not_in_sentence"), ElementsAre("sold", "Bought", "picked up", "picked zz"));
}

TEST(WordScorer, GivesTheSumsThatTransformersGives) {
  REQUIRE_PYTHON();
  const std::vector<std::string> words{"big", "got", "bought", "pick up", "the"};
  const Instance instance{"en", "She purchased it.", "purchased", Span{4, 13}};
  for (const char* name : {"bert", "roberta"}) {
    const WordScorer scorer(tiny_model(name), {});
    const std::vector prompts{fill_masked_template("{mask}", instance),
                              fill_masked_template("{sentence}{pair}{before}{mask}{after}", instance)};
    const std::vector<float> ours = scorer.score(scorer.read(prompts, 6), scorer.segment(words)).at(1);
    const std::vector<float> theirs = ask_feature_reference("word_scores", {{"model", tiny_model(name)},
                                                                            {"sentence", instance.sentence},
                                                                            {"before", "She "},
                                                                            {"after", " it."},
                                                                            {"words", words}});
    EXPECT_LT(largest_difference(ours, theirs), 1e-4) << name;
    const auto long_word = scorer.segment(std::vector<std::string>{"zqzqzq"});
    EXPECT_TRUE(std::isnan(scorer.score(scorer.read(prompts, 1), long_word).at(0).at(0)));
  }
}

TEST(Templates, FillInTextWithoutReadingItAgain) {
  const Prompt prompt =
      fill_masked_template("{{{Target}}} {es=o|en=or} {sentence}{pair}{before}{mask}{after}", purchased());
  EXPECT_THAT(prompt.context, ElementsAre("{purchased} or She purchased {it}."));
  EXPECT_EQ(prompt.before_slot + '_' + prompt.after_slot, "She _ {it}.");
  for (const auto& [text, cause] :
       std::map<std::string, std::string>{{"{targt} {mask}", "did you mean 'target'"},
                                          {"{target}", "one {mask}"},
                                          {"{mask}{pair}", "one {mask}"},
                                          {"{mask} {es=o}", "no choice for the language 'en'"},
                                          {"{mask", "never closed"}}) {
    EXPECT_THAT(error_of([&] { fill_masked_template(text, purchased()); }), HasSubstr(cause));
  }
}

TEST(Thesauri, AreReadHoweverTheyWereSaved) {
  const TemporaryFolder folder;
  for (const char* bytes :
       {"UTF-8\nñu|1\n-|Búfalo (fig.)|león (Antónimo)\n", "\xEF\xBB\xBFUTF-8\r\n\r\nÑu|1 \r\n-|búfalo|león (antonym)",
        "ISO8859-1\n\xF1u|1\n-|b\xFA"
        "falo|le\xF3n (Ant\xF3nimo)\n"}) {
    const Thesaurus thesaurus(folder.write("a.dat", bytes));
    EXPECT_EQ(thesaurus.links("ñu").at("búfalo").strength(), 1);
    EXPECT_TRUE(thesaurus.links("ñu").at("león").is_antonym);
  }
  for (const auto& [bytes, cause] : std::map<std::string, std::string>{{"a|1\n-|b\n", "a.dat:1"},
                                                                       {"UTF-8\na|2\n-|b\n", "a.dat:2: the file ends"},
                                                                       {"UTF-8\na|1\n-|b\n-|c\n", "a.dat:4"},
                                                                       {"UTF-8\na|2\n-|b\nc|1\n-|d\n", "a.dat:5"}}) {
    EXPECT_THAT(error_of([&] { check_thesaurus(folder.write("a.dat", bytes), "en"); }), HasSubstr(cause));
  }
}

TEST(Thesauri, LibreOfficesGiveInflectedSynonyms) {
  REQUIRE_PUBLIC_DATA();
  Workbench bench;
  for (const auto& [language, target, wanted] : std::vector<std::array<std::string, 3>>{
           {"en", "purchased", "bought"}, {"es", "adquirieron", "compraron"}, {"pt", "escassas", "raras"}}) {
    const auto generator =
        bench.make(generators().at("thesaurus"), {{"thesaurus", resource_at(public_entry("thesaurus-" + language))},
                                                  {"dictionary", resource_at(public_entry("dela-" + language))},
                                                  {"list", resource_at(public_entry("wordfreq-" + language))}});
    const std::vector<Instance> instances{{language, target, target, Span{0, target.size()}}};
    EXPECT_THAT(words_of(generator->propose(instances, 30, [](std::size_t) {}).at(0).candidates),
                testing::Contains(wanted));
  }
}

TEST(ChatReplies, GiveTheirWordsInAnyUsualLayout) {
  for (const char* reply :
       {"big, Very Large; huge.", "big\n2. very large\n3. huge", "So: 1. big 2. very large 3. huge",
        "The words are big, very large, and huge.",
        "Sure! Here are some:\n1. **Big** - of size, or so\n2) very large (a, b)\n3. \"huge\"\nHope it helps",
        "<think>small, tiny</think>Words: big, very  large, huge, big", "- big\r\n- very large\r\n• huge: enormous",
        "**1.** big — of size\n   - Example: a hall\n2. very large – more, by far\n3. huge",
        "1) big 2) very large 3) huge", "- big\n  - Meaning: wide\n- very large\n- huge",
        "Sure, here you go!\nbig\nvery large\nhuge", "Las palabras son big, very large y huge."}) {
    EXPECT_THAT(words_in_reply(reply), ElementsAre("big", "very large", "huge")) << reply;
  }
  EXPECT_THAT(words_in_reply("<think>okay, hmm"), IsEmpty());
  EXPECT_THAT(words_in_reply("I cannot help with that request at all."), IsEmpty());
}

TEST(FeatureTables, GiveEachWordItsRow) {
  FeatureTable table(3);
  table.add_relative("a", std::vector<double>{1, NAN, 4});
  EXPECT_EQ(fmt::to_string(fmt::join(table.rows(), " ")), "1 3 2 nan nan nan 4 0 1");
}

}  // namespace
}  // namespace lexgrid::test
