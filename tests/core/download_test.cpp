#include "core/io/download.h"

#include "core/cache/digest.h"
#include "tests/support/helpers.h"
#include "tests/support/local_server.h"

namespace lexgrid::test {
namespace {

class Downloads : public testing::Test {
 protected:
  void fetch_from(const LocalServer& server) {
    const HttpRequest request{server.url() + "/file", "secret", std::chrono::seconds(10), std::chrono::milliseconds(1)};
    download({"file", request, body.size(), sha256(body), folder / "file", folder / "lock"}, reporter);
  }

  std::string body = std::string(3000, 'a') + std::string(3000, 'b');
  TemporaryFolder folder;
  Reporter reporter;
};

TEST_F(Downloads, ResumeForAsLongAsTheyGetFurther) {
  const LocalServer server([&](const ServerRequest& request) {
    return ServerReply{.body = body, .break_after = request.range == "bytes=5500-" ? 0U : 500U};
  });
  fetch_from(server);
  EXPECT_EQ(contents_of(folder / "file"), body);
  EXPECT_EQ(server.requests().size(), 12);
}

TEST_F(Downloads, StartAgainWhereTheServerIgnoresTheRange) {
  folder.write("file.incomplete", body.substr(0, 500));
  const LocalServer server([&](const ServerRequest&) { return ServerReply{200, body}; });
  fetch_from(server);
  EXPECT_EQ(contents_of(folder / "file"), body);
  EXPECT_EQ(server.requests().size(), 1);
}

TEST_F(Downloads, DiscardADamagedPartFromEarlier) {
  folder.write("file.incomplete", "damaged");
  const LocalServer server([&](const ServerRequest&) { return ServerReply{.body = body}; });
  fetch_from(server);
  EXPECT_EQ(contents_of(folder / "file"), body);
}

TEST_F(Downloads, RetryABusyServerWithoutKeepingItsMessage) {
  std::vector statuses{0, 503, 429};
  const LocalServer server([&](const ServerRequest&) {
    const int status = statuses.back();
    statuses.pop_back();
    return ServerReply{status, status == 0 ? body : "busy"};
  });
  fetch_from(server);
  EXPECT_EQ(contents_of(folder / "file"), body);
}

TEST_F(Downloads, GiveUpOnAServerThatStaysDown) {
  const LocalServer server([](const ServerRequest&) { return ServerReply{500, "down"}; });
  EXPECT_THAT(error_of([&] { fetch_from(server); }), HasSubstr("HTTP 500"));
  EXPECT_EQ(server.requests().size(), 5);
}

TEST_F(Downloads, KeepNothingOfOtherContents) {
  const LocalServer other([&](const ServerRequest&) { return ServerReply{.body = std::string(body.size(), 'x')}; });
  EXPECT_THAT(error_of([&] { fetch_from(other); }), HasSubstr("arrived damaged"));
  const LocalServer longer([&](const ServerRequest&) { return ServerReply{.body = body + body}; });
  EXPECT_THAT(error_of([&] { fetch_from(longer); }), HasSubstr("longer than the 6000 bytes expected"));
  EXPECT_FALSE(fs::exists(folder / "file"));
}

TEST_F(Downloads, KeepTheTokenFromTheServerOfARedirect) {
  const LocalServer storage([&](const ServerRequest&) { return ServerReply{.body = body}; });
  const LocalServer server(
      [&](const ServerRequest&) { return ServerReply{302, "moved", {{"Location", storage.url() + "/blob"}}}; });
  fetch_from(server);
  EXPECT_EQ(contents_of(folder / "file"), body);
  EXPECT_EQ(server.requests().at(0).authorization, "Bearer secret");
  EXPECT_EQ(storage.requests().at(0).authorization, "");
}

// The server stays busy until the wait that it asked for is over, and the retries alone would give up long before.
TEST_F(Downloads, WaitForAsLongAsTheHubsRateLimitAsks) {
  const auto ready = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  const LocalServer server([&](const ServerRequest&) {
    if (std::chrono::steady_clock::now() >= ready) return ServerReply{.body = body};
    return ServerReply{429, "", {{"RateLimit", R"("resolvers";r=0;t=1)"}}};
  });
  fetch_from(server);
  EXPECT_LE(server.requests().size(), 2);
}

}  // namespace
}  // namespace lexgrid::test
