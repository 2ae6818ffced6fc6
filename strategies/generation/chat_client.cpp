#include "strategies/generation/chat_client.h"

#include <algorithm>
#include <array>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

using nlohmann::json;

json list_of_words_format() {
  return json::parse(R"({"type": "json_schema", "json_schema": {"name": "substitutes", "strict": true, "schema": {
      "type": "object", "properties": {"words": {"type": "array", "items": {"type": "string"}}},
      "required": ["words"], "additionalProperties": false}}})");
}

json value_at(const json& answer, const char* pointer) {
  const json::json_pointer place(pointer);
  return answer.contains(place) ? answer.at(place) : json();
}

bool is_filtered(const HttpResponse& response) {
  const auto says = [&](const char* code) { return response.body.find(code) != std::string::npos; };
  return response.status / 100 == 4 && response.status != 429 &&
         std::ranges::any_of(std::array{"content_filter", "content_policy", "invalid_prompt", "data_inspection_failed"},
                             says);
}

/// Some servers give the content as a list of parts, of which thoughts have another type.
std::string text_in(const json& content) {
  if (content.is_string()) return content;
  std::string text;
  for (const json& part : content) {
    if (value_at(part, "/type") == "text" && value_at(part, "/text").is_string())
      text += part.at("text").get<std::string>();
  }
  return text;
}

}  // namespace

bool ChatReply::is_blank() const {
  return end == End::complete && trim(text).empty();
}

ChatClient::ChatClient(HttpRequest request, Reporter& reporter) : request_(std::move(request)), reporter_(reporter) {
  if (request_.url.ends_with('/')) request_.url.pop_back();
  if (!request_.url.ends_with("/chat/completions")) request_.url += "/chat/completions";
}

ChatReply ChatClient::ask(const json& body, const json& fields) {
  for (;;) {
    const json sent = acceptable(body, fields);
    const HttpResponse response = http_post(request_, sent.dump());
    if (response.status == 200) return reply_in(response);
    if (is_filtered(response)) return {"", ChatReply::End::withheld};
    if (learn_refusal(response, sent, fields)) continue;
    if (response.status == 401 || response.status == 403)
      throw Error("{} answered HTTP {} (the key is read from {}): the key was refused", url(), response.status,
                  chat_key_variable);
    throw Error("{} answered HTTP {}: {}{}", url(), response.status, excerpt(response.body),
                response.status == 400 ? "; a prompt leaves a field out with 'FIELD: null'" : "");
  }
}

json ChatClient::acceptable(json body, const json& fields) {
  if (!body.contains("response_format")) body["response_format"] = list_of_words_format();
  const std::scoped_lock lock(mutex_);
  // Newer models take the limit under its other name.
  if (refused_.contains("max_tokens") && !fields.contains("max_tokens") && !body.contains("max_completion_tokens"))
    body["max_completion_tokens"] = body.value("max_tokens", json());
  json sent;
  for (const auto& [key, value] : body.items()) {
    if (!value.is_null() && (fields.contains(key) || !refused_.contains(key))) sent[key] = value;
  }
  return sent;
}

/// Returns whether the response refuses one of lexgrid's own fields, so that asking again can succeed.
bool ChatClient::learn_refusal(const HttpResponse& response, const json& sent, const json& fields) {
  const bool is_refusal = response.status == 400 || response.status == 422;
  const json parameter = value_at(json::parse(response.body, nullptr, false), "/error/param");
  const auto is_named = [&](const std::string& key) {
    return parameter.is_string() ? parameter.get<std::string>().starts_with(key)
                                 : response.body.find(key) != std::string::npos;
  };
  for (const std::string key : {"max_tokens", "max_completion_tokens", "temperature", "seed", "response_format"}) {
    // Servers have many words for a schema that they cannot follow.
    const bool blames_schema =
        key == "response_format" && !parameter.is_string() &&
        (response.body.find("schema") != std::string::npos || response.body.find("grammar") != std::string::npos ||
         lowercase(response.body).find("json") != std::string::npos);
    if (!is_refusal || !sent.contains(key) || fields.contains(key) || !(is_named(key) || blames_schema)) continue;
    const std::scoped_lock lock(mutex_);
    if (refused_.insert(key).second)
      reporter_.warn(
          fmt::format("{} takes no {}, so it is asked without that field", sent.value("model", json()).dump(), key));
    return true;
  }
  return false;
}

ChatReply ChatClient::reply_in(const HttpResponse& response) const {
  const json answer = json::parse(response.body, nullptr, false);
  const json reason = value_at(answer, "/choices/0/finish_reason");
  const json refusal = value_at(answer, "/choices/0/message/refusal");
  const bool has_refusal = refusal.is_string() && !refusal.get<std::string>().empty();
  if (reason == "content_filter" || reason == "refusal" || has_refusal) return {"", ChatReply::End::withheld};
  if (!value_at(answer, "/choices/0/message").is_object())
    throw Error("{} answered with no text at choices[0].message.content: {}", url(), excerpt(response.body));
  const std::string text = text_in(value_at(answer, "/choices/0/message/content"));
  // A local server's key may be a plain word.
  constexpr std::size_t shortest_secret = 16;
  return {request_.bearer_token.size() < shortest_secret ? text : without_key(text),
          reason == "length" ? ChatReply::End::cut_off : ChatReply::End::complete};
}

/// A server may echo the key, and what it says is stored.
std::string ChatClient::without_key(std::string text) const {
  if (!request_.bearer_token.empty()) boost::replace_all(text, request_.bearer_token, "[key]");
  return text;
}

std::string ChatClient::excerpt(const std::string& body) const {
  return abbreviate(fmt::to_string(fmt::join(split_at_spaces(repair_utf8(without_key(body))), " ")), 200);
}

}  // namespace lexgrid
