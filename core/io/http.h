#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>

namespace lexgrid {

struct HttpRequest {
  std::string url;
  /// The token is sent only to the host of `url`, and never to another host that it redirects to.
  std::string bearer_token;
  /// How long the server may stay silent.
  std::chrono::seconds timeout{30};
  /// The wait before the first retry. It doubles with each further one.
  std::chrono::milliseconds back_off{500};
  std::size_t retries = 4;
  /// See Server::credentials. Like the token, they go to the host of `url` alone.
  std::string credentials;
};

struct HttpResponse {
  long status = 0;
  /// The names of the headers are in lowercase.
  std::map<std::string, std::string> headers;
  /// Only `http_post` fills the body.
  std::string body;

  std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }
};

// All requests retry 429, 5xx and broken connections, and throw where no whole answer ever came.

/// Sends a HEAD request, and does not follow redirects.
HttpResponse http_head(const HttpRequest& request);

/// Sends JSON, and follows no redirect. The timeout is for the whole answer.
HttpResponse http_post(const HttpRequest& request, const std::string& json);

/// Completes `file`, asking only for the bytes that it lacks. Refuses more than `size` bytes.
HttpResponse http_get(const HttpRequest& request, const std::filesystem::path& file, std::uint64_t size,
                      const std::function<void(std::uint64_t bytes_so_far)>& progress);

}  // namespace lexgrid
