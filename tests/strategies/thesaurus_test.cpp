#include "lexicon/thesaurus.h"

#include "strategies/registries.h"
#include "tests/support/fixtures.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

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

TEST(Thesauri, OfAnotherLanguageAreRefused) {
  REQUIRE_PUBLIC_DATA();
  for (const std::string own : {"en", "es", "pt"}) {
    for (const std::string asked : {"en", "es", "pt"}) {
      EXPECT_THAT(error_of([&] { check_thesaurus(public_entry("thesaurus-" + own), asked); }),
                  HasSubstr(own == asked ? "nothing was thrown" : "are of the language '" + own));
    }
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

}  // namespace
}  // namespace lexgrid::test
