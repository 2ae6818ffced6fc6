#include "datasets/catalogue.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/cache/digest.h"
#include "core/error.h"
#include "datasets/published.h"
#include "tests/support/fixtures.h"
#include "tests/support/local_server.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

TEST(Catalogue, DownloadsOnFirstUseOnly) {
  const TemporaryFolder folder;
  const std::string body = "A vast hall.\tvast\tbig\n";
  const LocalServer server([&](const ServerRequest&) { return ServerReply{.body = body}; });
  const ScopedVariable cache("LEXGRID_CACHE", folder / "cache");
  const ScopedVariable local("LEXGRID_DATA", folder / "local");
  const ScopedVariable mirror("LEXGRID_DATA_URL", server.url());
  const CatalogueEntry entry{"mine", "set/mine.tsv", "owner/repository/commit/mine.tsv", body.size(), sha256(body)};
  Reporter quiet;

  EXPECT_EQ(contents_of(fetch(entry, quiet)), body);
  EXPECT_EQ(fetch(entry, quiet), folder / "cache/data/set/mine.tsv");
  ASSERT_EQ(server.requests().size(), 1);
  EXPECT_EQ(server.requests().front().path, "/owner/repository/commit/mine.tsv");

  const fs::path own_copy = folder.write("local/set/mine.tsv", body);
  EXPECT_EQ(fetch(entry, quiet), own_copy);
  folder.write("local/set/mine.tsv", "edited");
  EXPECT_THAT(error_of([&] { fetch(entry, quiet); }), HasSubstr("is not the published mine"));
}

TEST(Catalogue, UnpacksVectorsAndHoldsLaterDownloadsToTheFirst) {
  const TemporaryFolder folder;
  const auto packed = [](const std::string& text) { return shell("printf " + text + " | gzip").output; };
  std::string body = "<html>Sign in</html>";
  const LocalServer server([&](const ServerRequest&) { return ServerReply{.body = body}; });
  const ScopedVariable cache("LEXGRID_CACHE", folder / "cache");
  const ScopedVariable local("LEXGRID_DATA", folder / "local");
  const ScopedVariable mirror("LEXGRID_VECTORS_URL", server.url());
  const CatalogueEntry entry = find_in_catalogue("cc.fr.300").value_or(CatalogueEntry{});
  Reporter quiet;

  EXPECT_THAT(error_of([&] { fetch(entry, quiet); }), HasSubstr("arrived damaged"));
  body = packed("first");
  const fs::path path = fetch(entry, quiet);
  EXPECT_EQ(contents_of(path), "first");
  EXPECT_EQ(server.requests().back().path, "/cc.fr.300.bin.gz");
  EXPECT_EQ(contents_of(path.string() + ".gz.sha256"), sha256(body));

  fs::remove(path);
  body = packed("other");
  EXPECT_THAT(error_of([&] { fetch(entry, quiet); }), AllOf(HasSubstr("digest"), HasSubstr(".gz.sha256")));
  EXPECT_FALSE(fs::exists(path));
}

TEST(Catalogue, ReadsCentalsCorporaAsDatasets) {
  REQUIRE_PUBLIC_DATA();
  for (const char* language : {"en", "es", "pt"}) {
    const Dataset held_out = public_dataset(fmt::format("cental-{}-heldout", language));
    const auto all = held_out.gold.size() + public_dataset(fmt::format("cental-{}-train", language)).gold.size();
    EXPECT_NEAR(static_cast<double>(held_out.gold.size()) / static_cast<double>(all), 0.2, 0.02) << language;
    for (const Instance& instance : held_out.instances) {
      ASSERT_THAT(instance.sentence, Not(HasSubstr("<head>")));
      ASSERT_TRUE(instance.span) << instance.sentence;
    }
  }
}

TEST(Catalogue, SaysHowToInstallSpacysVectors) {
  const TemporaryFolder folder;
  const ScopedVariable cache("LEXGRID_CACHE", folder / "cache");
  const ScopedVariable local("LEXGRID_DATA", folder / "local");
  Reporter quiet;
  EXPECT_THAT(error_of([&] { fetch(find_in_catalogue("en_core_web_lg-centred").value_or(CatalogueEntry{}), quiet); }),
              HasSubstr("en_core_web_lg-centred is not installed; run 'make vectors'"));
}

TEST(Catalogue, AgreesWithTheManifestOfThePublicData) {
  REQUIRE_PREPARED("MANIFEST.tsv");
  std::string manifest = contents_of(public_data() / "MANIFEST.tsv");
  std::ranges::replace(manifest, '\t', '/');
  const std::set<std::string> without_copy{
      "mlsp2024-official", "libreoffice-ca", "libreoffice-de", "libreoffice-fr", "omw-de", "omw-fil", "omw-ja"};
  std::vector<CatalogueEntry> entries = catalogue();
  for (const CatalogueEntry& entry : catalogue()) std::ranges::copy(entry.companions, std::back_inserter(entries));
  for (const CatalogueEntry& entry : entries) {
    if (entry.sha256.empty() || entry.upstream.empty() || without_copy.contains(entry.name)) continue;
    const std::string row = fmt::format("{}/{}/{}/{}", entry.local_path, entry.upstream, entry.size, entry.sha256);
    EXPECT_NE(manifest.find(row), std::string::npos) << row;
  }
}

TEST(Catalogue, AnyRowOfMlspBringsItsRuleToAFileOfItsOwn) {
  REQUIRE_PUBLIC_DATA();
  Reporter quiet;
  const auto rule_of = [&](const std::string& rows) { return parse_dataset(rows, "part", {}, quiet).scoring(); };
  const auto row_of = [](const Instance& instance) {
    return nlohmann::json{{"sentence", instance.sentence}, {"target", instance.target}, {"gold", {"a"}}}.dump() + '\n';
  };
  for (const std::string& language : mlsp_languages()) {
    std::vector<Instance> instances = public_dataset("mlsp2024-" + language + "-trial").instances;
    instances.push_back(public_dataset("mlsp2024-" + language + "-test").instances.front());
    for (const Instance& instance : instances)
      EXPECT_EQ(rule_of(row_of(instance)), ScoringRule::mlsp) << instance.target;
    EXPECT_EQ(rule_of(row_of(instances.front()) + row_of(sample_dataset().instances.front())), ScoringRule::tsar);
  }
}

TEST(Catalogue, ReadsEveryDatasetWhole) {
  REQUIRE_PUBLIC_DATA();
  const std::map<std::string, std::size_t> sizes{
      {"tsar2022-en-test", 373}, {"tsar2022-es-test", 368}, {"tsar2022-pt-test", 374},
      {"tsar2022-en-trial", 10}, {"tsar2022-es-trial", 12}, {"tsar2022-pt-trial", 10},
      {"lexmturk", 500},         {"benchls", 929},          {"ls07", 2003},
      {"ls07-trial", 300},       {"ls07-test", 1703},       {"coinco", 15415},
      {"swords-dev", 370},       {"swords-test", 762}};
  for (const std::string& name : dataset_names()) {
    if (name == sample_name || name.starts_with("cental") || (name.starts_with("mlsp") && !name.ends_with("trial")))
      continue;
    const Dataset dataset = public_dataset(name);
    EXPECT_EQ(dataset.gold.size(), name.starts_with("mlsp") ? 30 : sizes.at(name)) << name;
    const auto lost = std::ranges::count_if(dataset.instances, [](const Instance& instance) { return !instance.span; });
    EXPECT_EQ(lost, name == "mlsp2024-de-trial" ? 7 : 0) << name;
  }
  EXPECT_THAT(public_dataset("lexmturk").instances.front().sentence, testing::StartsWith("In March"));
  EXPECT_THAT(public_dataset("tsar2022-en-test").instances.at(231).after(), testing::StartsWith(" "));
}

}  // namespace
}  // namespace lexgrid::test
