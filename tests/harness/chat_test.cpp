#include <atomic>
#include <thread>

#include <gtest/gtest.h>

#include "tests/support/fixtures.h"
#include "tests/support/local_server.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

ServerReply saying(const std::string& text) {
  return {200, nlohmann::json{{"choices", {{{"message", {{"content", text}}}}}}}.dump()};
}

class Chat : public testing::Test {
 protected:
  void SetUp() override {
    workspace.write("data.tsv", "A vast hall.\tvast\tbig\nA vast sea.\tvast\tbig\nA vast land.\tvast\thuge\n");
    workspace.write("prompts.yaml",
                    "- text: 'First: {sentence}'\n- {text: 'Second: {target}', system: Be brief., temperature: 0.5}\n");
  }

  /// A file of lists stands beside it, and must be spared.
  Finished run(const std::string& url, const std::string& more = "retries: 0") const {
    workspace.write(
        "e.yaml",
        fmt::format("grid:\n  dataset: {{path: data.tsv, language: en}}\n  model:\n    - {{lists: data.tsv}}\n"
                    "    - chat: {{endpoint: '{}/v1', model: m, prompts: prompts.yaml, concurrency: 1, {}}}\n",
                    url, more));
    return workspace.lexgrid("run e.yaml", "LEXGRID_CHAT_KEY=sk-secret");
  }

  Workspace workspace;
};

TEST_F(Chat, CombinesItsPromptsAsUniHdDoes) {
  const LocalServer server([](const ServerRequest& request) {
    return saying(request.body.find("First") != std::string::npos ? "1. wide\n2. big\n3. huge" : "huge, big, large");
  });
  ASSERT_EQ(run(server.url()).status, 0);
  // 9 points, 9, 5 and 4.
  EXPECT_THAT(workspace.query("SELECT word FROM predictions JOIN runs USING (run_id) WHERE instance = 1 AND model LIKE "
                              "'chat%' ORDER BY rank"),
              ElementsAre("big", "huge", "wide", "large"));
  const ServerRequest second = server.requests().at(1);
  EXPECT_EQ(second.path, "/v1/chat/completions");
  EXPECT_EQ(second.authorization, "Bearer sk-secret");
  EXPECT_EQ(nlohmann::json::parse(second.body)["messages"].dump(),
            R"([{"content":"Be brief.","role":"system"},{"content":"Second: vast","role":"user"}])");
}

TEST_F(Chat, AFailureFailsItsCellAloneAndKeepsWhatWasPaidFor) {
  ServerReply failure;
  std::atomic<int> answers_left = 0;
  std::atomic<int> paid = 0;
  const LocalServer server([&](const ServerRequest& /*request*/) {
    if (answers_left-- > 0) return ++paid, saying("big");
    if (failure.body == "slow") std::this_thread::sleep_for(std::chrono::milliseconds(1500));
    return failure;
  });
  for (const auto& [reply, cause] : std::vector<std::pair<ServerReply, std::string>>{
           {{429, "too many for sk-secret"}, "HTTP 429: too many for [key]"},
           {{401, "sk-se***"}, "LEXGRID_CHAT_KEY"},
           {{200, R"({"choices": [{"message": {"content": "bi"}, "finish_reason": "length"}]})"}, "max_tokens"},
           {{307, "", {{"Location", "/elsewhere"}}}, "HTTP 307"},
           {{200, "slow"}, "timed out"}}) {
    failure = reply;
    answers_left = 1;
    const Finished finished = run(server.url(), reply.body == "slow" ? "retries: 0, timeout: 1" : "retries: 0");
    EXPECT_THAT(finished.errors, AllOf(HasSubstr(cause), HasSubstr("1 of 2 cells failed")));
    EXPECT_THAT(finished.output + finished.errors + contents_of(workspace / "lexgrid.db"), Not(HasSubstr("sk-se")));
  }
  failure = {200, "<html>"};
  EXPECT_THAT(run(server.url()).errors, HasSubstr("no text at choices"));
  answers_left = 100;
  EXPECT_EQ(run(server.url(), "retries: 3").status, 0);
  EXPECT_EQ(paid, 6);
}

TEST_F(Chat, RefusalsAreNoScoreOfZero) {
  const LocalServer server([](const ServerRequest& /*request*/) { return saying("I cannot help with that request."); });
  EXPECT_THAT(run(server.url()).errors, HasSubstr("6 of 6 replies from m list no words"));
}

TEST_F(Chat, RetriesABusyServerAndNamesOneThatIsDown) {
  std::string url;
  {
    std::atomic<int> asked = 0;
    const LocalServer server(
        [&](const ServerRequest& /*request*/) { return asked++ == 0 ? ServerReply{429} : saying("big"); });
    url = server.url();
    EXPECT_EQ(run(url, "retries: 1").status, 0);
  }
  EXPECT_THAT(run(url, "retries: 0, seed: 2").errors, HasSubstr("cannot get an answer from " + url));
  EXPECT_THAT(workspace.lexgrid("run e.yaml --shard 1/1").errors, HasSubstr("needs the network"));
  EXPECT_THAT(workspace.lexgrid("run e.yaml --set model=chat").errors, HasSubstr("needs 'endpoint'"));
}

TEST(FullChat, AsksARealLlamaServer) {
  const fs::path server = source_folder() / ".toolchain/llama/bin/llama-server";
  REQUIRE(fs::exists(server), "llama-server, which make test-full installs");
  const Workspace workspace;
  const Finished converted =
      shell(fmt::format("{} {} HuggingFaceTB/SmolLM2-135M-Instruct {}", shell_word(python_program()),
                        shell_word(source_folder() / "tools/make_gguf.py"), shell_word(workspace / "model.gguf")));
  ASSERT_EQ(converted.status, 0) << converted.errors;
  const std::string url = LocalServer([](const ServerRequest& /*request*/) { return ServerReply{}; }).url();
  workspace.write("data.tsv",
                  "The hall is huge.\thuge\tbig\tlarge\tenormous\tmassive\nShe is glad.\tglad\thappy\tpleased\n");
  workspace.write("prompts.yaml", "- {text: 'List three synonyms of \"{target}\".', max_tokens: 40}\n");
  workspace.write("e.yaml", fmt::format("grid:\n  dataset: {{path: data.tsv, language: en}}\n  model: {{chat: "
                                        "{{endpoint: '{}/v1', model: smol, retries: 6, prompts: prompts.yaml}}}}\n",
                                        url));
  workspace.write("with-server", fmt::format("{} -m model.gguf --host 127.0.0.1 --port {} --threads 1 --api-key key "
                                             "--offline >log 2>&1 &\ntrap 'kill $!' EXIT\n"
                                             "LEXGRID_CHAT_KEY=key \"$@\"\n",
                                             shell_word(server), url.substr(url.rfind(':') + 1)));
  const Finished finished = workspace.lexgrid("run e.yaml", "sh with-server");
  ASSERT_EQ(finished.status, 0) << finished.errors << contents_of(workspace / "log");
  std::cout << workspace.lexgrid("explain model=chat* 1").output;
  EXPECT_THAT(workspace.query("SELECT DISTINCT instance FROM predictions"), testing::SizeIs(2));
  EXPECT_GT(std::stod(workspace.query("SELECT value FROM scores WHERE metric = 'Potential@10'").at(0)), 0);
}

}  // namespace
}  // namespace lexgrid::test
