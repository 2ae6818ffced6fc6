#include <fmt/ranges.h>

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
  settings["pieces"] = 6;
  std::map<std::string, std::string> pins;
  for (const Component<Generator>& component : generators().components) {
    // These only pass on what others give.
    if (component.name == "chat" || component.name == "program" || component.name == "function" ||
        component.name == "candidates")
      continue;
    settings["model"] = resource_at(tiny_model(component.name == "lspg" ? "nllb" : "bert"));
    const auto generator = bench.make(component, settings);
    const std::vector<std::string> words = proposed(*generator, 4);
    pins[fmt::format("{} {}", component.name, component.version)] = fmt::to_string(fmt::join(words, ", "));
    EXPECT_THAT(proposed(*generator, 1), ElementsAre(words.at(0)));
  }
  EXPECT_EQ(pins, (std::map<std::string, std::string>{{"lexicon 2", "bought, got, up, picked"},
                                                      {"thesaurus 2", "bought, got, picked up"},
                                                      {"lspg 1", "confirm, the, will, al"},
                                                      {"neighbours 2", "bought, sold"}}));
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

TEST(Generators, TheLexiconSeesOnlyItsWindow) {
  REQUIRE_PYTHON();
  Workbench bench;
  const auto proposal = [&](int window, const Instance& instance) {
    Settings settings = lexical_resources(bench);
    settings.merge(Settings{{"model", resource_at(tiny_model("bert"))}, {"window", window}});
    return bench.make(generators().at("lexicon"), settings)->propose({&instance, 1}, 4, [](std::size_t) {}).at(0);
  };
  const Instance longer{"en", "In May She purchased {it}. Then she left.", "purchased", Span{11, 20}};
  const Proposal whole = proposal(0, longer);
  EXPECT_EQ(proposal(1, longer), proposal(0, purchased()));
  EXPECT_NE(proposal(1, longer).candidates, whole.candidates);
}

TEST(Generators, TheTargetsFormIsTheOneThatMostOfTheListHas) {
  Workbench bench;
  const auto filter =
      bench.make(filters().at("target_form"),
                 {{"dictionary", bench.file("dictionary",
                                            "purchased,purchase.V:K:I3s\ntake,.V:W\ntook,take.V:I3s\ntaken,take.V:K\n"
                                            "got,get.V:I3s\ngotten,get.V:K\ndeal,.N:s\n")}});
  const auto inflected = [&](const CandidateList& list) { return words_of(filter->apply(purchased(), list)); };
  EXPECT_THAT(inflected({{"Take"}, {"got"}, {"take up"}, {"deal"}, {"zz"}}),
              ElementsAre("Took", "got", "took up", "deal", "zz"));
  EXPECT_THAT(inflected({{"take"}, {"gotten"}}), ElementsAre("taken", "gotten"));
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

}  // namespace
}  // namespace lexgrid::test
