#include "tests/support/local_server.h"

#include <mutex>
#include <thread>

#include <httplib.h>

namespace lexgrid::test {

struct LocalServer::State {
  httplib::Server server;
  int port = 0;
  std::mutex mutex;
  std::vector<ServerRequest> requests;
  std::jthread thread;
};

LocalServer::LocalServer(const std::function<ServerReply(const ServerRequest&)>& answer)
    : state_(std::make_unique<State>()) {
  const auto handle = [this, answer](const httplib::Request& request, httplib::Response& response) {
    const std::scoped_lock lock(state_->mutex);
    state_->requests.push_back({request.method, request.path, request.get_header_value("Range"),
                                request.get_header_value("Authorization"), request.body});
    const ServerReply reply = answer(state_->requests.back());
    if (reply.status != 0) response.status = reply.status;
    for (const auto& [name, value] : reply.headers) response.set_header(name, value);
    if (reply.break_after == 0) return response.set_content(reply.body, "application/octet-stream");
    response.set_content_provider(reply.body.size(), "application/octet-stream",
                                  [reply](std::size_t offset, std::size_t, httplib::DataSink& sink) {
                                    sink.write(reply.body.data() + offset, reply.break_after);
                                    return false;
                                  });
  };
  state_->server.Get(".*", handle).Post(".*", handle);
  state_->port = state_->server.bind_to_any_port("127.0.0.1");
  state_->thread = std::jthread([this] { state_->server.listen_after_bind(); });
  state_->server.wait_until_ready();
}

LocalServer::~LocalServer() {
  state_->server.stop();
}

std::string LocalServer::url() const {
  return "http://127.0.0.1:" + std::to_string(state_->port);
}

std::vector<ServerRequest> LocalServer::requests() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->requests;
}

}  // namespace lexgrid::test
