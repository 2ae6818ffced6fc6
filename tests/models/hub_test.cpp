#include "models/hub/hub.h"

#include "core/cache/digest.h"
#include "harness/plan/hub_models.h"
#include "models/model_folder.h"
#include "tests/support/fixtures.h"
#include "tests/support/local_server.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

constexpr auto commit = "0123456789abcdef0123456789abcdef01234567";

/// A hub that has renamed `old` to `owner/model`, and keeps the files' bytes on another server.
class HubClient : public testing::Test {
 protected:
  ServerReply answer(const ServerRequest& request) const {
    if (request.authorization == "Bearer stale") return {401, "", {{"X-Error-Message", "The token has expired."}}};
    if (request.path.starts_with("/old/")) return {307, "", {{"Location", "/owner/model/" + request.path.substr(5)}}};
    if (!request.path.starts_with("/owner/model/")) return {401, "", {{"X-Error-Code", "RepoNotFound"}}};
    if (request.path.find("/resolve/typo/") != std::string::npos)
      return {404, "", {{"X-Error-Code", "RevisionNotFound"}}};
    const auto file = files.find(fs::path(request.path).filename());
    if (file == files.end()) return {404, "", {{"X-Error-Code", "EntryNotFound"}}};
    return {302,
            "",
            {{"Location", storage.url() + '/' + file->first},
             {"X-Repo-Commit", commit},
             {"X-Linked-Etag", '"' + etag.value_or(sha256(file->second)) + '"'},
             {"X-Linked-Size", std::to_string(file->second.size())}}};
  }

  std::string error_for(const HubName& name) {
    return error_of([&] { fetch_model(hub, name, reporter); });
  }

  std::map<std::string, std::string> files{
      {"config.json",
       R"({"model_type": "distilbert", "n_layers": 1, "n_heads": 1, "dim": 4, "hidden_dim": 4, "vocab_size": 9})"},
      {"tokenizer.json", "{}"},
      {"model.safetensors", "weights"}};
  std::optional<std::string> etag;
  LocalServer storage{
      [this](const ServerRequest& request) { return ServerReply{.body = files.at(request.path.substr(1))}; }};
  LocalServer server{[this](const ServerRequest& request) { return answer(request); }};
  TemporaryFolder folder;
  Hub hub{server.url(), folder.path(), "secret"};
  Reporter reporter;
};

TEST_F(HubClient, FillsTheCacheInTheHubsLayout) {
  EXPECT_EQ(cached_model(hub, {"old"}), std::nullopt);
  const fs::path snapshot = fetch_model(hub, {"old"}, reporter);
  EXPECT_EQ(snapshot, folder / "models--old/snapshots" / commit);
  EXPECT_EQ(contents_of(folder / "models--old/refs/main"), commit);
  EXPECT_EQ(fs::read_symlink(snapshot / "model.safetensors"), "../../blobs/" + sha256("weights"));
  EXPECT_EQ(contents_of(snapshot / "model.safetensors"), "weights");
  EXPECT_EQ(cached_model(hub, {"old"}), snapshot);
  EXPECT_EQ(cached_model(hub, {"old", commit}), snapshot);
  for (const ServerRequest& request : server.requests()) EXPECT_EQ(request.authorization, "Bearer secret");
  for (const ServerRequest& request : storage.requests()) EXPECT_EQ(request.authorization, "");
}

TEST_F(HubClient, FillsACacheThatTheHubsOwnClientReads) {
  REQUIRE_PYTHON();
  fetch_model(hub, {"owner/model"}, reporter);
  const ScopedVariable cache("HF_HUB_CACHE", folder.path());
  const ScopedVariable offline("HF_HUB_OFFLINE", "1");
  const Finished python = shell(
      shell_word(python_program()) +
      R"sh( -c 'from huggingface_hub import hf_hub_download as get; print(open(get("owner/model", "model.safetensors")).read())')sh");
  EXPECT_EQ(python.output, "weights\n") << python.errors;
}

TEST_F(HubClient, TakesOlderFormsOnlyWhereThereAreNoNewer) {
  files.insert({{"vocab.txt", "tokens"}, {"pytorch_model.bin", "older weights"}});
  EXPECT_FALSE(fs::exists(fetch_model(hub, {"old"}, reporter) / "pytorch_model.bin"));
  files.erase("tokenizer.json");
  files.erase("model.safetensors");
  const fs::path snapshot = fetch_model(hub, {"owner/model"}, reporter);
  EXPECT_THAT(model_files(snapshot), ElementsAre("config.json", "vocab.txt", "pytorch_model.bin"));
  EXPECT_EQ(cached_model(hub, {"owner/model"}), snapshot);
}

TEST_F(HubClient, TakesEachFileOfAnOlderTokenizer) {
  files.erase("tokenizer.json");
  files.insert({{"vocab.json", "{}"}, {"merges.txt", "merges"}, {"added_tokens.json", "{ }"}});
  EXPECT_THAT(model_files(fetch_model(hub, {"old"}, reporter)),
              ElementsAre("config.json", "merges.txt", "vocab.json", "added_tokens.json", "model.safetensors"));
  files["sentencepiece.bpe.model"] = "pieces";
  EXPECT_THAT(
      model_files(fetch_model(hub, {"owner/model"}, reporter)),
      ElementsAre("config.json", "sentencepiece.bpe.model", "vocab.json", "added_tokens.json", "model.safetensors"));
}

TEST_F(HubClient, CompletesAModelThatHasOnlyTheOlderOfTwoTokenizers) {
  files.insert({{"vocab.json", "{ }"}, {"merges.txt", "merges"}});
  const HubName name{"owner/model"};
  const fs::path snapshot = fetch_model(hub, name, reporter);
  for (const char* file : {token_ids_file, merges_file}) hub.fetch(name, snapshot, file, reporter);
  fs::remove(snapshot / tokenizer_file);
  EXPECT_EQ(cached_model(hub, name), std::nullopt);
  EXPECT_THAT(model_files(fetch_model(hub, name, reporter)), testing::Contains(tokenizer_file));
}

TEST_F(HubClient, CompletesAModelThatLacksAShard) {
  files.erase("model.safetensors");
  files.insert({{safetensors_index_file, R"({"weight_map": {"a": "2.safetensors", "b": "1.safetensors"}})"},
                {"1.safetensors", "first"},
                {"2.safetensors", "second"}});
  const fs::path snapshot = fetch_model(hub, {"owner/model"}, reporter);
  EXPECT_THAT(model_files(snapshot),
              ElementsAre("config.json", "tokenizer.json", safetensors_index_file, "1.safetensors", "2.safetensors"));

  fs::remove(fs::canonical(snapshot / "2.safetensors"));
  fs::remove(snapshot / "2.safetensors");
  EXPECT_EQ(cached_model(hub, {"owner/model"}), std::nullopt);
  const std::size_t downloads = storage.requests().size();
  fetch_model(hub, {"owner/model"}, reporter);
  EXPECT_EQ(storage.requests().size(), downloads + 1);
  EXPECT_EQ(contents_of(snapshot / "2.safetensors"), "second");
  EXPECT_EQ(cached_model(hub, {"owner/model"}), snapshot);
}

TEST_F(HubClient, NeverAsksForAShardWhoseNameIsAPath) {
  files.erase("model.safetensors");
  files.insert({{safetensors_index_file, R"({"weight_map": {"a": "../outside"}})"}, {"outside", "bytes"}});
  const fs::path snapshot = fetch_model(hub, {"owner/model"}, reporter);
  for (const ServerRequest& request : server.requests()) EXPECT_THAT(request.path, Not(HasSubstr("outside")));
  EXPECT_THAT(error_of([&] { check_model_folder(snapshot); }), HasSubstr("lists the shard '../outside'"));
}

TEST_F(HubClient, NamesTheCauseOfARefusal) {
  EXPECT_THAT(error_for({"owner/absent"}),
              HasSubstr("'owner/absent' is no folder here and no model that the hub will serve"));
  EXPECT_THAT(error_for({"owner/model", "typo"}), HasSubstr("has no revision 'typo'"));
  etag = "../../elsewhere";
  EXPECT_THAT(error_for({"owner/model"}), HasSubstr("came without a digest"));
}

TEST_F(HubClient, BlamesAStaleTokenEvenForAPublicModel) {
  hub.token = "stale";
  EXPECT_THAT(error_for({"owner/model"}), AllOf(HasSubstr("refused your token"), HasSubstr("The token has expired.")));
}

TEST_F(HubClient, KnowsAnOldModelWithAndWithoutItsOwner) {
  fetch_model(hub, {"owner/model"}, reporter);
  fs::rename(folder / "models--owner--model", folder / "models--google-bert--bert-base-uncased");
  EXPECT_EQ(cached_model(hub, {"bert-base-uncased"}), cached_model(hub, {"google-bert/bert-base-uncased"}));
  EXPECT_NE(cached_model(hub, {"bert-base-uncased"}), std::nullopt);
  EXPECT_EQ(cached_model(hub, {"other/bert-base-uncased"}), std::nullopt);
}

TEST_F(HubClient, DownloadsDamagedWeightsAgain) {
  const fs::path weights = fetch_model(hub, {"owner/model"}, reporter) / "model.safetensors";
  const ScopedVariable endpoint("HF_ENDPOINT", server.url());
  const ScopedVariable cache("HF_HUB_CACHE", folder.path());
  const ScopedVariable own_cache("LEXGRID_CACHE", folder / "lexgrid");
  const ScopedVariable online("HF_HUB_OFFLINE", "");
  folder.write(fs::canonical(weights), "weighxs");
  EXPECT_EQ(locate_hub_model({"owner/model"}, InputOptions::Downloads::none, reporter), std::nullopt);
  EXPECT_EQ(locate_hub_model({"owner/model"}, InputOptions::Downloads::missing, reporter), weights.parent_path());
  EXPECT_EQ(contents_of(weights), "weights");
}

TEST_F(HubClient, LeavesTheWeightsOfAnUnsupportedModel) {
  files["config.json"] = R"({"model_type": "gpt2"})";
  EXPECT_THAT(error_for({"owner/model"}), HasSubstr("'gpt2' is not supported"));
  EXPECT_EQ(storage.requests().size(), 1);
}

TEST_F(HubClient, MakesNoRequestOffline) {
  hub.offline = true;
  EXPECT_THAT(error_for({"owner/model"}), HasSubstr("HF_HUB_OFFLINE"));
  EXPECT_THAT(server.requests(), IsEmpty());
}

TEST(HubSettings, ComeFromTheHubsVariables) {
  const TemporaryFolder folder;
  folder.write("token", "from-file\n");
  const ScopedVariable home("HF_HOME", folder.path());
  const ScopedVariable cache("HF_HUB_CACHE", "");
  const ScopedVariable token("HF_TOKEN", "");
  const ScopedVariable offline("HF_HUB_OFFLINE", "True");
  const Hub hub = Hub::from_environment();
  EXPECT_EQ(hub.cache, folder / "hub");
  EXPECT_EQ(hub.token, "from-file");
  EXPECT_TRUE(hub.offline);

  const ScopedVariable older_cache("HUGGINGFACE_HUB_CACHE", folder / "older");
  const ScopedVariable token_path("HF_TOKEN_PATH", folder.write("other", "from-other"));
  EXPECT_EQ(Hub::from_environment().cache, folder / "older");
  EXPECT_EQ(Hub::from_environment().token, "from-other");
}

TEST(HubSettings, ANameIsNeverAPath) {
  EXPECT_EQ(HubName::parse("a/b@refs/pr/1").value_or(HubName{}).revision, "refs/pr/1");
  for (const char* name : {"./a", "/a", "a/b/c", "a/b@../c", "a b", "a@"}) EXPECT_FALSE(HubName::parse(name)) << name;
}

}  // namespace
}  // namespace lexgrid::test
