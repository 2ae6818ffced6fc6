#include <atomic>
#include <latch>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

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
  Finished run(const std::string& url, const std::string& more = "retries: 0",
               const std::string& language = "en") const {
    workspace.write(
        "e.yaml",
        fmt::format("grid:\n  dataset: {{path: data.tsv, language: {}}}\n  model:\n    - {{lists: data.tsv}}\n"
                    "    - chat: {{endpoint: '{}/v1', model: m, prompts: prompts.yaml, concurrency: 1, {}}}\n",
                    language, url, more));
    return workspace.lexgrid("run e.yaml", "LEXGRID_CHAT_KEY=sk-secret");
  }

  /// The chat cell's words, one line an instance that has any.
  std::vector<std::string> words() const {
    return workspace.query(
        "SELECT instance, group_concat(word, ',' ORDER BY rank) FROM predictions JOIN runs USING (run_id) WHERE latest "
        "AND model LIKE 'chat%' GROUP BY 1");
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
  std::latch client_gave_up(1);
  const LocalServer server([&](const ServerRequest& /*request*/) {
    if (answers_left-- > 0) return ++paid, saying("big");
    ServerReply reply = failure;
    if (reply.body == "slow") client_gave_up.wait();
    return reply;
  });
  for (const auto& [reply, cause] : std::vector<std::pair<ServerReply, std::string>>{
           {{429, "too many for sk-secret"}, "HTTP 429: too many for [key]"},
           {{500, "out of memory"}, "HTTP 500: out of memory"},
           {{401, "sk-se***"}, "LEXGRID_CHAT_KEY"},
           {{307, "", {{"Location", "/elsewhere"}}}, "HTTP 307"},
           {{200, "slow"}, "timed out"}}) {
    failure = reply;
    answers_left = 1;
    const Finished finished = run(server.url(), reply.body == "slow" ? "retries: 0, timeout: 1" : "retries: 0");
    if (reply.body == "slow") client_gave_up.count_down();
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

TEST_F(Chat, ARowWithoutAnAnswerIsCountedAndSparesTheOthers) {
  ServerReply silence;
  const LocalServer server([&](const ServerRequest& request) {
    return request.body.find("sea") == std::string::npos ? saying(R"({"words": ["Big"]})") : silence;
  });
  const auto ending = [](const char* message, const char* reason) {
    return ServerReply{200,
                       fmt::format(R"({{"choices": [{{"message": {}, "finish_reason": "{}"}}]}})", message, reason)};
  };
  workspace.write("prompts.yaml", "- text: '{sentence}'\n");
  int seed = 0;
  for (const auto& [reply, cause] : std::vector<std::pair<ServerReply, std::string>>{
           {ending(R"({"content": null})", "content_filter"), "withheld"},
           {ending(R"({"content": null, "refusal": "No."})", "stop"), "withheld"},
           {{400, R"({"error": {"code": "content_filter"}})"}, "withheld"},
           {saying("I'm sorry, I can't."), "refusal"},
           {ending(R"({"content": "Let me think. The user wants"})", "length"), "max_tokens"}}) {
    silence = reply;
    const Finished finished = run(server.url(), fmt::format("seed: {}", ++seed));
    EXPECT_THAT(finished.errors, AllOf(HasSubstr("1 of 3 replies from m list no words"), HasSubstr(cause)));
    EXPECT_THAT(finished.output, HasSubstr("No answer for 1 of the 3 instances"));
    EXPECT_THAT(words(), ElementsAre("1|big", "3|big"));
  }
}

TEST_F(Chat, EmptyRepliesAreAskedForAgain) {
  std::atomic<bool> is_busy = true;
  const LocalServer server([&](const ServerRequest& /*request*/) { return saying(is_busy ? "" : "big"); });
  EXPECT_THAT(run(server.url()).errors, HasSubstr("6 of 6 replies from m are empty"));
  is_busy = false;
  EXPECT_EQ(run(server.url()).status, 0);
  EXPECT_THAT(words(), ElementsAre("1|big", "2|big", "3|big"));
}

TEST_F(Chat, APromptAddsReplacesAndLeavesOutFields) {
  const LocalServer server([](const ServerRequest& /*request*/) { return saying("big"); });
  workspace.write("prompts.yaml",
                  "- {text: Go, temperature: null, max_completion_tokens: 9, seed: 4, response_format: null,\n"
                  "   stop: ['1'], options: {think: false}}\n");
  ASSERT_EQ(run(server.url()).status, 0);
  EXPECT_EQ(server.requests().at(0).body,
            R"({"max_completion_tokens":9,"messages":[{"content":"Go","role":"user"}],"model":"m",)"
            R"("options":{"think":false},"seed":4,"stop":["1"]})");
}

TEST_F(Chat, AsksForJsonAndDoesWithoutTheFieldsThatAServerRefuses) {
  const LocalServer server([](const ServerRequest& request) {
    for (const char* field : {"max_tokens", "temperature", "seed", "response_format"}) {
      if (nlohmann::json::parse(request.body).contains(field))
        return ServerReply{400, nlohmann::json{{"error", {{"param", field}}}}.dump()};
    }
    return saying("big");
  });
  workspace.write("prompts.yaml", "- text: '{sentence}'\n");
  ASSERT_EQ(run(server.url()).status, 0);
  EXPECT_EQ(nlohmann::json::parse(server.requests().front().body)["response_format"]["type"], "json_schema");
  EXPECT_EQ(nlohmann::json::parse(server.requests().back().body)["max_completion_tokens"], 256);
  EXPECT_EQ(server.requests().size(), 4 + 3);

  workspace.write("prompts.yaml", "- {text: '{sentence}', temperature: 1}\n");
  EXPECT_THAT(run(server.url()).errors, HasSubstr("HTTP 400"));
}

TEST_F(Chat, GermanNounsKeepTheirCapitals) {
  const LocalServer server([](const ServerRequest& request) {
    return saying(request.body.find("Saal") == std::string::npos ? "1. Groß" : "1. Raum");
  });
  workspace.write("data.tsv", "Ein Saal.\tSaal\tRaum\nEs ist riesig.\triesig\tgroß\n");
  ASSERT_EQ(run(server.url(), "retries: 0", "de").status, 0);
  EXPECT_THAT(words(), ElementsAre("1|Raum", "2|groß"));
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
