#include "datasets/target.h"
#include "lexicon/readings.h"
#include "lexicon/thesaurus.h"
#include "lexicon/word_frequencies.h"
#include "strategies/features/scorers/repetition.h"
#include "strategies/registries.h"
#include "tests/support/fixtures.h"
#include "tests/support/workbench.h"

// What MLSP's languages need beyond English, Spanish and Portuguese.
namespace lexgrid::test {
namespace {

Resource resource_in(const std::string& language, const fs::path& path) {
  Resource resource = resource_at(path);
  resource.language = language;
  return resource;
}

Instance instance_in(const std::string& language, const std::string& sentence, const std::string& target) {
  return {language, sentence, target, Span{sentence.find(target), sentence.find(target) + target.size()}};
}

std::vector<std::string> proposed_by(Generator& generator, const Instance& instance, std::size_t count) {
  return words_of(generator.propose({&instance, 1}, count, [](std::size_t /*done*/) {}).at(0).candidates);
}

TEST(MlspResources, AWordnetIsAThesaurusOfItsSynsets) {
  const TemporaryFolder folder;
  const Thesaurus wordnet(folder.write("a.tab",
                                       "# A wordnet\tita\n00000001-a\tita:lemma\tgrande\n00000002-a\tlemma\tgrande\n"
                                       "00000001-a\tita:lemma\tVasto\n00000001-a\tita:def\t0\tnon piccolo\n"
                                       "00000002-a\tlemma\tvasto\n00000002-a\tlemma\tvasto\n00000002-a\tlemma\tGAP!\n"
                                       "00000002-a\tlemma\tdi_peso\n00000002-n\tlemma\tadulto\n"));
  EXPECT_THAT(wordnet.links("grande"), ElementsAre(testing::Key("di peso"), testing::Key("vasto")));
  EXPECT_EQ(wordnet.links("grande").at("vasto").strength(), 2);
}

TEST(MlspResources, AWordnetIsReadHoweverItWasSaved) {
  const TemporaryFolder folder;
  for (const char* bytes :
       {"00000001-a,lemma,grande,ok\r\n00000001-a,lemma,vasto\r\n00000001-a,def,0,\"grosso, ampio\"\r\n",
        "My wordnet;;\n;;\nSynset;Type;Word\n00000001-A;Lemma;grande\nSynset;Type;Word\n00000001-a;LEMMA;vasto\n",
        "\"# A wordnet\"\n\"00000001-a\"\t\"lemma\"\t\"grande\"\n\"00000001-a\"\t\"lemma\"\t\"vasto\"\n",
        ",word,synset,type\n0,5,00000002-n,lemma\n1,grande,00000001-a,lemma\n2,vasto,00000001-a,lemma\n"}) {
    EXPECT_THAT(Thesaurus(folder.write("a.csv", bytes)).links("grande"), ElementsAre(testing::Key("vasto"))) << bytes;
  }
  for (const auto& [bytes, cause] : std::map<std::string, std::string>{
           {"# x\ngrande vasto\n", "a.tab is neither a thesaurus"},
           {"00000001-a\tlemma\tgrande\nvasto\n", "a.tab:2: expected a synset"},
           {"grande\tchecked\t00000001-a\tlemma\n", "a.tab:1: several cells could be the word"},
           {"00000001-a\tlemma\n", "a.tab:1: expected a word"}}) {
    EXPECT_THAT(error_of([&] { check_thesaurus(folder.write("a.tab", bytes), "it"); }), HasSubstr(cause));
  }
}

TEST(MlspResources, ThoseOfTheCataloguePassTheirChecksAndGiveSynonyms) {
  REQUIRE_PUBLIC_DATA();
  Workbench bench;
  for (const auto& [language, thesaurus, target, wanted] :
       std::vector<std::array<std::string, 4>>{{"ca", "thesaurus-ca", "iniciar", "començar"},
                                               {"fr", "thesaurus-fr", "renseignement", "information"},
                                               {"it", "thesaurus-it", "immensi", "enormi"},
                                               {"it", "omw-it", "estendono", "allargano"}}) {
    check_thesaurus(public_entry(thesaurus), language);
    const auto generator =
        bench.make(generators().at("thesaurus"),
                   {{"thesaurus", resource_in(language, public_entry(thesaurus))},
                    {"dictionary", language == "it" ? resource_at(public_entry("dela-it")) : Resource{}},
                    {"list", resource_in(language, public_entry("wordfreq-" + language))}});
    EXPECT_THAT(proposed_by(*generator, instance_in(language, target, target), 30), testing::Contains(wanted))
        << thesaurus;
  }
  for (const std::string language : {"de", "it"}) check_dela_words(public_entry("dela-" + language), language);
  EXPECT_THAT(error_of([] { check_dela_words(public_entry("dela-it"), "es"); }), HasSubstr("of the language 'it'"));
}

TEST(MlspResources, GermanNounsKeepTheirCapitals) {
  Workbench bench;
  const fs::path dictionary = bench.write("de.dic", "Häuser,Haus.N:nmN\nHaus,.N:neN\nBau,.N:neN\nBauten,Bau.N:nmN\n");
  EXPECT_THAT(ReadingsOf(dictionary, "de")("häuser").lemmas, ElementsAre("haus"));
  EXPECT_FALSE(ReadingsOf(dictionary, "en")("häuser").is_listed);
  const auto generator =
      bench.make(generators().at("thesaurus"),
                 {{"thesaurus", resource_in("de", bench.write("de.dat", "UTF-8\nhaus|1\n-|Haus|Bau (Antike)\n"))},
                  {"dictionary", resource_in("de", dictionary)},
                  {"list", resource_in("de", bench.write("counts.txt", "haus 5\nbau 3\n"))}});
  EXPECT_THAT(proposed_by(*generator, instance_in("de", "Alte Häuser.", "Häuser"), 5), ElementsAre("Bauten"));
}

TEST(MlspResources, JapaneseIsCutIntoListedWords) {
  const TemporaryFolder folder;
  Reporter quiet;
  const fs::path list = folder.write("ja.tsv", "word\tzipf\nもう\t6.0\n一度\t5.0\n一\t7.0\n度\t6.5\n");
  const WordFrequencies frequencies(resource_in("ja", list), quiet);
  EXPECT_DOUBLE_EQ(frequencies.zipf_of_phrase("一度"), 5);
  EXPECT_NEAR(frequencies.zipf_of_phrase("もう一度"), -std::log10(1e-6 + 1e-5) - 1, 1e-9);
  EXPECT_GT(frequencies.of_candidate("もう一度"), 0);
  EXPECT_EQ(frequencies.of_candidate("もう二度"), 0);
  EXPECT_THAT(repeats(instance_in("ja", "計画を再び立てる。", "再び"), {{"計画"}, {"また"}, {"再び"}}),
              ElementsAre(true, false, false));
}

TEST(MlspResources, JapaneseHasOneScriptAndNoWordsToBeInside) {
  Workbench bench;
  const Instance instance = instance_in("ja", "SMSまたはFAXで送る。", "または");
  const CandidateList proposed{{"다시"}, {"或いは"}, {"or"}, {"メール"}};
  EXPECT_THAT(words_of(bench.make(filters().at("same_script"))->apply(instance, proposed)),
              ElementsAre("或いは", "メール"));
  EXPECT_FALSE(is_inside_word(instance.sentence, instance.span.value_or(Span{})));
  EXPECT_TRUE(is_inside_word("vastly", {0, 4}));
}

TEST(FullMlspLexicon, SpellsGermanAndJapaneseAsTheyAreWritten) {
  REQUIRE_PUBLIC_DATA();
  const fs::path model = hub_model("FacebookAI/xlm-roberta-base");
  REQUIRE(!model.empty(), "xlm-roberta-base");
  Workbench bench;
  for (const auto& [language, sentence, target, wanted] :
       std::vector<std::array<std::string, 4>>{{"de", "Er hatte große Furcht vor dem Hund.", "Furcht", "Angst"},
                                               {"de", "Der Hund ist riesig und schwer.", "riesig", "groß"},
                                               {"ja", "彼は巨大な家に住んでいる。", "巨大な", "大きな"}}) {
    const auto generator =
        bench.make(generators().at("lexicon"), {{"model", resource_in(language, model)},
                                                {"pieces", 1},
                                                {"words", 5000},
                                                {"list", resource_in(language, public_entry("wordfreq-" + language))}});
    EXPECT_THAT(proposed_by(*generator, instance_in(language, sentence, target), 10), testing::Contains(wanted));
  }
}

}  // namespace
}  // namespace lexgrid::test
