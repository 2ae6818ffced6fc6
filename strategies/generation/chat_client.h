#pragma once

#include <mutex>
#include <set>
#include <string>

#include <nlohmann/json.hpp>

#include "core/io/http.h"
#include "core/reporter.h"

namespace lexgrid {

/// Its name is fixed, so that no experiment file can send another secret to its endpoint.
inline constexpr const char* chat_key_variable = "LEXGRID_CHAT_KEY";

struct ChatReply {
  enum class End {
    complete,
    cut_off,   ///< It reached the limit of tokens.
    withheld,  ///< The server's filter or the model has declined to answer.
  };

  std::string text;
  End end = End::complete;

  /// A busy server sends such replies, so they are never cached.
  bool is_blank() const;
};

/// Sends requests to an endpoint that speaks OpenAI's chat API. Several threads may ask at once.
class ChatClient {
 public:
  ChatClient(HttpRequest request, Reporter& reporter);

  const std::string& url() const { return request_.url; }

  /// A null field of `body` is left out. Unless the body has a `response_format`, the words are asked for as JSON.
  /// Where the server refuses a field that is not among the user's `fields`, that one is left out from then on.
  /// Throws for any other failure.
  ChatReply ask(const nlohmann::json& body, const nlohmann::json& fields);

 private:
  nlohmann::json acceptable(nlohmann::json body, const nlohmann::json& fields);
  bool learn_refusal(const HttpResponse& response, const nlohmann::json& sent, const nlohmann::json& fields);
  ChatReply reply_in(const HttpResponse& response) const;
  std::string without_key(std::string text) const;
  std::string excerpt(const std::string& body) const;

  HttpRequest request_;
  Reporter& reporter_;
  std::mutex mutex_;
  std::set<std::string> refused_;
};

}  // namespace lexgrid
