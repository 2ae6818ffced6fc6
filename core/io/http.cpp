#include "core/io/http.h"

#include <algorithm>
#include <exception>
#include <thread>
#include <utility>

#include <cpr/cpr.h>

#include "core/error.h"
#include "core/io/environment.h"
#include "core/io/files.h"
#include "core/text.h"

namespace lexgrid {
namespace {

void configure(cpr::Session& session, const HttpRequest& request) {
  session.SetUrl(request.url);
  session.SetUserAgent("lexgrid");
  session.SetConnectTimeout(cpr::ConnectTimeout(request.timeout));
  session.SetLowSpeed({1, request.timeout});
  // A compressed answer would hide the file's size and break ranges.
  session.SetAcceptEncoding({cpr::AcceptEncodingMethods::identity});
  if (!request.credentials.empty()) {
    const std::size_t colon = std::min(request.credentials.find(':'), request.credentials.size());
    const std::string password = request.credentials.substr(std::min(colon + 1, request.credentials.size()));
    session.SetAuth({cpr::util::urlDecode(request.credentials.substr(0, colon)), cpr::util::urlDecode(password),
                     cpr::AuthMode::BASIC});
  }
  if (!request.bearer_token.empty()) session.SetBearer({request.bearer_token});
  for (const char* variable : {"SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"}) {
    if (const auto bundle = environment_variable(variable)) session.SetSslOptions(cpr::Ssl(cpr::ssl::CaInfo{*bundle}));
  }
}

bool worth_retrying(const cpr::Response& response) {
  if (response.error) return response.error.code != cpr::ErrorCode::COULDNT_RESOLVE_HOST;
  return response.status_code == 429 || response.status_code >= 500;
}

/// Reads the wait from `Retry-After`, or from the hub's `RateLimit: "api";r=0;t=55`, whose windows last five minutes.
std::chrono::seconds wait_asked_by(cpr::Response& response) {
  unsigned seconds = std::min(60U, parse_number<unsigned>(response.header["retry-after"]).value_or(0));
  const std::string limit = response.status_code == 429 ? response.header["ratelimit"] : "";
  for (const std::string& part : split_list(split(limit, ',').front(), ';')) {
    if (part.starts_with("t="))
      seconds = std::max(seconds, std::min(300U, parse_number<unsigned>(part.substr(2)).value_or(0)) + 1);
  }
  return std::chrono::seconds(seconds);
}

HttpResponse with_retries(const HttpRequest& request, const std::function<cpr::Response()>& attempt,
                          std::string_view action = "download") {
  cpr::Response response = attempt();
  for (std::size_t retry = 0; retry < request.retries && worth_retrying(response); ++retry) {
    const auto doubled = std::min<std::chrono::milliseconds>(request.back_off * (1 << retry), std::chrono::minutes(1));
    std::this_thread::sleep_for(std::max<std::chrono::milliseconds>(wait_asked_by(response), doubled));
    response = attempt();
  }
  if (response.error) throw Error("cannot {} {}: {}", action, request.url, response.error.message);

  HttpResponse result{response.status_code, {}, std::move(response.text)};
  for (const auto& [name, value] : response.header) result.headers[lowercase(name)] = value;
  return result;
}

}  // namespace

HttpResponse http_head(const HttpRequest& request) {
  return with_retries(request, [&] {
    cpr::Session session;
    configure(session, request);
    session.SetRedirect(cpr::Redirect(false));
    return session.Head();
  });
}

HttpResponse http_post(const HttpRequest& request, const std::string& json) {
  const auto attempt = [&] {
    cpr::Session session;
    configure(session, request);
    session.SetLowSpeed({0, std::chrono::seconds(0)});
    session.SetTimeout(cpr::Timeout(request.timeout));
    session.SetRedirect(cpr::Redirect(false));
    session.SetHeader({{"Content-Type", "application/json"}});
    session.SetBody(cpr::Body(json));
    constexpr curl_off_t max_bytes = 16 << 20;
    curl_easy_setopt(session.GetCurlHolder()->handle, CURLOPT_MAXFILESIZE_LARGE, max_bytes);
    return session.Post();
  };
  return with_retries(request, attempt, "get an answer from");
}

HttpResponse http_get(const HttpRequest& request, const std::filesystem::path& file, std::uint64_t size,
                      const std::function<void(std::uint64_t)>& progress) {
  const File output(file, File::Mode::append);
  const auto attempt = [&] {
    cpr::Session session;
    configure(session, request);
    std::uint64_t written = output.size();
    if (written > 0) session.SetHeader({{"Range", fmt::format("bytes={}-", written)}});

    bool started = false;
    const auto receive = [&](std::string_view bytes) {
      long status = 0;
      curl_easy_getinfo(session.GetCurlHolder()->handle, CURLINFO_RESPONSE_CODE, &status);
      if (status != 200 && status != 206) return;
      if (!std::exchange(started, true) && status == 200) {  // The server ignored the range.
        output.clear();
        written = 0;
      }
      written += bytes.size();
      if (written > size) throw Error("{} is longer than the {} bytes expected", request.url, size);
      output.write(bytes);
      progress(written);
    };

    // An exception must not unwind through libcurl.
    std::exception_ptr failure;
    cpr::Response response = session.Download(cpr::WriteCallback([&](std::string_view bytes, std::intptr_t) {
      try {
        receive(bytes);
      } catch (...) {
        failure = std::current_exception();
      }
      return !failure;
    }));
    if (failure) std::rethrow_exception(failure);
    return response;
  };
  // An attempt uses up a retry only if it gets no further into the file than every earlier one.
  std::uint64_t furthest = output.size();
  HttpResponse response = with_retries(request, [&] {
    cpr::Response last = attempt();
    while (last.error && output.size() > furthest) {
      furthest = output.size();
      last = attempt();
    }
    return last;
  });
  output.sync();
  return response;
}

}  // namespace lexgrid
