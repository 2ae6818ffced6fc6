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
  /// Sent to the host of `url` alone, never along a redirect to another.
  std::string bearer_token;
  /// How long the server may stay silent.
  std::chrono::seconds timeout{30};
  /// The wait before the first retry. It doubles with each further one.
  std::chrono::milliseconds back_off{500};
};

struct HttpResponse {
  long status = 0;
  /// Names are lowercase.
  std::map<std::string, std::string> headers;

  std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }
};

// Both requests retry 429, 5xx and broken connections a few times, and throw where no whole answer ever came.

/// Does not follow redirects.
HttpResponse http_head(const HttpRequest& request);

/// Completes `file`, asking only for the bytes that it lacks. Refuses more than `size` bytes.
HttpResponse http_get(const HttpRequest& request, const std::filesystem::path& file, std::uint64_t size,
                      const std::function<void(std::uint64_t bytes_so_far)>& progress);

}  // namespace lexgrid
