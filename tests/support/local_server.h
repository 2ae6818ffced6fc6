#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace lexgrid::test {

struct ServerRequest {
  std::string method;
  std::string path;
  std::string range;
  std::string authorization;
  std::string body;
};

struct ServerReply {
  /// 0 gives 200, or 206 with the part asked for.
  int status = 0;
  std::string body;
  std::map<std::string, std::string> headers;
  /// Unless 0, the connection breaks after this many bytes.
  std::size_t break_after = 0;
};

/// An HTTP server on a free port of the loopback interface.
class LocalServer {
 public:
  explicit LocalServer(const std::function<ServerReply(const ServerRequest&)>& answer);
  ~LocalServer();

  std::string url() const;
  std::vector<ServerRequest> requests() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lexgrid::test
