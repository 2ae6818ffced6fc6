#include "core/cache/digest.h"
#include "datasets/catalogue.h"
#include "datasets/published.h"
#include "tests/support/local_server.h"
#include "tests/support/mlsp_files.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

/// A hub that serves invented gold to the token "good", by way of a redirect to another server. `words.tsv` puts the
/// top gold word first on one English row in five.
class MlspGatedGold : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_PUBLIC_DATA();
    gold = invented_mlsp_gold("en");
    workspace.write("words.tsv", mlsp_test_rows("en", [](std::size_t row) {
                      return row % 5 == 0 ? "zzsecret\tred" : "red\tzzhidden";
                    }));
    workspace.write("e.yaml", "grid: {dataset: mlsp2024-en-test-gold, model: {lists: words.tsv}}");
  }

  ServerReply answer(const ServerRequest& request) const {
    if (request.authorization != "Bearer good") return {.status = 401, .headers = {{"X-Error-Code", "GatedRepo"}}};
    if (!request.path.starts_with("/datasets/MLSP2024/MLSP2024/resolve/") ||
        !request.path.ends_with("/English/multils_test_english_ls_labels.tsv"))
      return {.status = 404};
    return {.status = 302,
            .headers = {{"Location", storage.url() + "/blob"},
                        {"X-Repo-Commit", std::string(40, 'c')},
                        {"X-Linked-Etag", sha256(gold)},
                        {"X-Linked-Size", std::to_string(gold.size())}}};
  }

  Finished with_token(const std::string& token, const std::string& arguments) const {
    return workspace.lexgrid(
        arguments,
        fmt::format("HF_ENDPOINT={} HF_HOME=hf HF_HUB_CACHE=hf/hub HF_TOKEN_PATH=hf/token HF_HUB_OFFLINE=0 HF_TOKEN={}",
                    hub.url(), token));
  }

  std::string ok(const std::string& arguments) const {
    const Finished finished = with_token("good", arguments);
    EXPECT_EQ(finished.status, 0) << arguments << '\n' << finished.errors;
    return finished.output + finished.errors;
  }

  bool tells_gold(const std::string& file) const {
    const std::string bytes = contents_of(workspace / file);
    return bytes.find("zzsecret") != std::string::npos || bytes.find("zzhidden") != std::string::npos;
  }

  void expect_nothing_shared() const {
    ok("export --bundle b.db");
    ok("report --output r.html --force");
    EXPECT_FALSE(tells_gold("b.db"));
    EXPECT_FALSE(tells_gold("r.html"));
  }

  std::string gold;
  LocalServer storage{[this](const ServerRequest& /*request*/) { return ServerReply{.body = gold}; }};
  LocalServer hub{[this](const ServerRequest& request) { return answer(request); }};
  Workspace workspace;
};

TEST_F(MlspGatedGold, ComesWithATokenThatGoesToTheHubAlone) {
  EXPECT_THAT(with_token("", "run e.yaml").errors, HasSubstr("accept its terms there, then set HF_TOKEN"));
  EXPECT_THAT(with_token("bad", "run e.yaml").errors, HasSubstr("check that HF_TOKEN is valid"));
  EXPECT_THAT(storage.requests(), IsEmpty());
  ok("run e.yaml");
  EXPECT_THAT(workspace.query("SELECT value, scoring FROM scores WHERE metric = 'ACC@1'"), ElementsAre("0.2|mlsp"));
  EXPECT_THAT(storage.requests(), ElementsAre(testing::Field(&ServerRequest::authorization, "")));
  EXPECT_TRUE(fs::exists(workspace / "hf/hub/datasets--MLSP2024--MLSP2024/blobs" / sha256(gold)));

  const std::size_t asked = hub.requests().size();
  EXPECT_THAT(with_token("", "evaluate --gold_file mlsp2024-en-test-gold --predictions_file words.tsv").output,
              HasSubstr("= 0.2"));
  EXPECT_THAT(ok("run e.yaml --set dataset=mlsp2024-en-test"), HasSubstr("no gold"));
  EXPECT_EQ(hub.requests().size(), asked);
}

TEST_F(MlspGatedGold, IsRefusedWhereItsRowsAreNotTheTestSets) {
  gold.resize(gold.rfind("en_570"));
  EXPECT_THAT(with_token("good", "run e.yaml").errors, HasSubstr("its rows are not those of the test set"));
  EXPECT_THAT(with_token("good", "fetch mlsp2024-es-test-gold").errors, HasSubstr("HTTP 404"));
}

TEST_F(MlspGatedGold, LeavesOnlyMeanScoresInABundle) {
  ok("run e.yaml");
  const Workspace reader;
  EXPECT_THAT(ok("export --bundle " + shell_word(reader / "lexgrid.db")), HasSubstr("only the mean scores of 1 run"));
  for (const char* table : {"judgements", "instance_values", "result_rows", "pass_rows", "filtering_rows"})
    EXPECT_THAT(reader.query(fmt::format("SELECT count(*) FROM {}", table)), ElementsAre("0")) << table;
  EXPECT_THAT(reader.query("PRAGMA foreign_key_check"), IsEmpty());
  const Finished rescored = reader.lexgrid("rescore lexgrid.db");
  EXPECT_THAT(rescored.errors, HasSubstr("the scores of 1 run are not checked"));
  EXPECT_THAT(rescored.output, AllOf(HasSubstr("0.2000"), HasSubstr("scores only")));
  EXPECT_THAT(reader.printed("table --intervals"), HasSubstr("0.2000"));
  for (const char* command : {"export", "analyze", "breakdown"})
    EXPECT_THAT(reader.lexgrid(fmt::format("{} ranker=model_order", command)).errors,
                HasSubstr("only its mean scores"));

  // A reader who has the gold still gets the whole run.
  ok("merge --db merged.db " + shell_word(reader / "lexgrid.db"));
  EXPECT_THAT(ok("run e.yaml --db merged.db"), HasSubstr("1 to run"));

  ok("export --bundle whole.db --with-gated-gold");
  EXPECT_THAT(ok("rescore whole.db"), HasSubstr("scored 1 run anew"));
}

TEST_F(MlspGatedGold, StaysOutOfBundlesReportsAndFeaturesUnlessAskedFor) {
  ok("run e.yaml --set 'ranker={weighted: {weights: {place: -1}}}'");
  EXPECT_THAT(ok("export experiment=e --features"), AllOf(HasSubstr(",zzsecret,,"), Not(HasSubstr(",zzsecret,2,"))));
  EXPECT_THAT(ok("export experiment=e --features --with-gated-gold"), HasSubstr(",zzsecret,2,"));
  expect_nothing_shared();
  ok("report --output own.html --with-gated-gold");
  EXPECT_TRUE(tells_gold("own.html"));
}

TEST_F(MlspGatedGold, IsKnownInAPilotAndInAMixtureOfOnesOwn) {
  workspace.write("own.tsv", gold);
  ok("run e.yaml --set 'dataset={path: own.tsv, language: en}' --limit 3");
  expect_nothing_shared();
  workspace.write("mixed.tsv", "The hall was vast.\tvast\tbig\n" +
                                   mlsp_test_rows("en", [](std::size_t /*row*/) { return "zzsecret"; }, 1));
  ok("import mixed.tsv --dataset mixed.tsv --language en --name perfect");
  expect_nothing_shared();
}

TEST_F(MlspGatedGold, IsNotSharedAsTheWorkedExamplesOfOtherData) {
  REQUIRE_PYTHON();
  workspace.copy_model(tiny_model("bert"), "bert");
  workspace.write("e.yaml", R"(
grid:
  dataset: sample
  model: ./bert
  context: {template: {text: "{target}: {mask}", examples: mlsp2024-en-test-gold, shots: 1}}
)");
  ok("run e.yaml --limit 2");
  ASSERT_TRUE(tells_gold("lexgrid.db"));
  expect_nothing_shared();
  EXPECT_THAT(ok("rescore b.db"), HasSubstr("scored 1 run anew"));
}

TEST(MlspTestSets, AreGatedRowByRowAndNoOtherDataIs) {
  REQUIRE_PUBLIC_DATA();
  std::size_t rows = 0;
  for (const std::string& language : mlsp_languages()) {
    const Dataset test_set = public_dataset(fmt::format("mlsp2024-{}-test", language));
    EXPECT_FALSE(test_set.has_gold());
    EXPECT_TRUE(is_mlsp_test_set(test_set.instances, language)) << language;
    for (const Instance& instance : test_set.instances) rows += has_gated_row({&instance, 1}) ? 1 : 0;
    EXPECT_FALSE(has_gated_row(public_dataset(fmt::format("mlsp2024-{}-trial", language)).instances)) << language;
  }
  // This is the size on the dataset's card.
  EXPECT_EQ(rows, 5624);
  for (const char* name : {"tsar2022-en-test", "tsar2022-es-test", "tsar2022-pt-test", "lexmturk"})
    EXPECT_FALSE(has_gated_row(public_dataset(name).instances)) << name;
}

// The organisers' scorer pairs rows by their bytes, less double quotes. Three Sinhala rows are not in NFC.
TEST(MlspTestSets, ExportTheRowsOfTheirFiles) {
  REQUIRE_PUBLIC_DATA();
  const auto paired_as = [](std::string text) {
    std::erase(text, '"');
    std::vector<std::string> cells;
    for (const std::string_view line : split(text, '\n')) {
      for (const std::string_view cell : split(line, '\t')) cells.emplace_back(trim(cell));
    }
    return cells;
  };
  for (const std::string& language : mlsp_languages()) {
    const Workspace workspace;
    const std::string rows = mlsp_test_rows(language, [](std::size_t /*row*/) { return "big\tlarge"; });
    workspace.write("words.tsv", rows);
    workspace.write("e.yaml",
                    fmt::format("grid: {{dataset: mlsp2024-{}-test, model: {{lists: words.tsv}}}}", language));
    workspace.printed("run e.yaml");
    EXPECT_TRUE(paired_as(workspace.printed("export ranker=model_order")) == paired_as(rows)) << language;
  }
}

}  // namespace
}  // namespace lexgrid::test
