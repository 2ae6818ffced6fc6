#include <future>
#include <mutex>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/digest.h"
#include "core/environment.h"
#include "core/http.h"
#include "core/memo.h"
#include "core/registry.h"
#include "core/text.h"
#include "strategies/context/prompt_template.h"
#include "strategies/generation/chat_prompts.h"
#include "strategies/generation/generator.h"

namespace lexgrid {
namespace {

using nlohmann::json;

/// Its name is fixed, so that no experiment file can send another secret to its endpoint.
constexpr const char* key_variable = "LEXGRID_CHAT_KEY";

void check_endpoint(const std::string& address) {
  if (!address.starts_with("http://") && !address.starts_with("https://"))
    throw Error("the endpoint must begin with http:// or https://");
  if (address.find_first_of("@?#") != std::string::npos)
    throw Error("the endpoint is stored with the run, so it takes no password or query; put the key in {}",
                key_variable);
}

/// UniHD's ensemble: a word gets 5.5 less half its rank from each list.
CandidateList combine(std::span<const std::string> replies) {
  std::vector<CandidateList> lists;
  std::map<std::string, double> points;
  for (const std::string& reply : replies) {
    CandidateList& list = lists.emplace_back();
    for (const std::string& word : words_in_reply(reply)) {
      list.push_back({word});
      points[word] += std::max(0.0, 5.5 - static_cast<double>(list.size()) / 2);
    }
  }
  CandidateList combined = merge(lists);
  std::ranges::stable_sort(combined, std::greater(),
                           [&](const Candidate& candidate) { return points.at(candidate.word); });
  return combined;
}

class Chat : public Generator {
 public:
  Chat(const Parameters& parameters, Runtime& runtime)
      : prompts_(read_chat_prompts(parameters.path("prompts"))),
        model_(parameters.get<std::string>("model")),
        seed_(parameters.count("seed")),
        concurrency_(parameters.count("concurrency")),
        request_{.url = parameters.get<std::string>("endpoint"),
                 .bearer_token = environment_variable(key_variable).value_or(""),
                 .timeout = std::chrono::seconds(parameters.count("timeout")),
                 .retries = parameters.count("retries")},
        reporter_(runtime.reporter()),
        replies_(runtime, "chat replies", "asking " + model_, Memo::replies_folder) {
    if (request_.url.ends_with('/')) request_.url.pop_back();
    if (!request_.url.ends_with("/chat/completions")) request_.url += "/chat/completions";
  }

  std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                const Progress& progress) override {
    const std::vector<std::string> replies = gather(instances, progress);
    const auto wordless = static_cast<std::size_t>(
        std::ranges::count_if(replies, [](const std::string& text) { return words_in_reply(text).empty(); }));
    const std::string problem =
        fmt::format("{} of {} from {} list no words", wordless, counted(replies.size(), "reply", "replies"), model_);
    if (2 * wordless > replies.size())
      throw Error("{}; ask for a numbered list, or for words split by commas", problem);
    if (wordless > 0) reporter_.warn(problem);
    std::vector<Proposal> proposals(instances.size());
    for (std::size_t i = 0; i < instances.size(); ++i) {
      const auto own = std::span(replies).subspan(i * prompts_.size(), prompts_.size());
      for (std::size_t prompt = 0; prompt < own.size(); ++prompt)
        proposals[i].prompt +=
            fmt::format("{}\n=> {}\n", fill_template(prompts_[prompt].text, instances[i]), own[prompt]);
      proposals[i].candidates = combine(own);
      proposals[i].candidates.resize(std::min(count, proposals[i].candidates.size()));
    }
    return proposals;
  }

 private:
  /// For each instance, a reply to each prompt. After a failure nothing more is sent, and what is under way is kept.
  std::vector<std::string> gather(std::span<const Instance> instances, const Progress& progress) {
    std::vector<std::string> replies(instances.size() * prompts_.size());
    std::mutex mutex;
    std::size_t next = 0;
    std::size_t done = 0;
    const auto work = [&] {
      std::unique_lock lock(mutex);
      try {
        for (std::size_t own = next++; own < replies.size(); own = next++) {
          replies[own] = reply(instances[own / prompts_.size()], prompts_[own % prompts_.size()], lock);
          progress(++done / prompts_.size());
        }
      } catch (...) {
        if (!lock.owns_lock()) lock.lock();
        next = replies.size();
        throw;
      }
    };
    std::vector<std::future<void>> workers(concurrency_);
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) worker.wait();
    for (auto& worker : workers) worker.get();
    return replies;
  }

  /// Lets go of the lock while it waits for the server.
  std::string reply(const Instance& instance, const ChatPrompt& prompt, std::unique_lock<std::mutex>& lock) {
    json body{
        {"model", model_}, {"temperature", prompt.temperature}, {"max_tokens", prompt.max_tokens}, {"seed", seed_}};
    if (!prompt.system.empty())
      body["messages"].push_back({{"role", "system"}, {"content", fill_template(prompt.system, instance)}});
    body["messages"].push_back({{"role", "user"}, {"content", fill_template(prompt.text, instance)}});
    const std::string name = KeyBuilder(request_.url).add(body.dump()).finish();
    if (const auto known = replies_.find(instance, name)) return json::parse(*known);
    lock.unlock();
    const std::string text = ask(body.dump());
    lock.lock();
    replies_.store(instance, json(text).dump(), name);
    return text;
  }

  std::string ask(const std::string& body) const {
    const HttpResponse response = http_post(request_, body);
    if (response.status != 200) {
      const bool refused = response.status == 401 || response.status == 403;
      throw Error("{} answered HTTP {}{}: {}", request_.url, response.status,
                  refused ? fmt::format(" (the key is read from {})", key_variable) : "",
                  refused ? "the key was refused" : excerpt(response.body));
    }
    const json answer = json::parse(response.body, nullptr, false);
    const json::json_pointer content("/choices/0/message/content");
    if (!answer.contains(content) || !answer.at(content).is_string())
      throw Error("{} answered with no text at choices[0].message.content: {}", request_.url, excerpt(response.body));
    std::string text = answer.at(content);
    if (answer.value("/choices/0/finish_reason"_json_pointer, json()) == "length") {
      // The last word may be cut off.
      text.resize(text.find_last_of(",\n") + 1);
      if (words_in_reply(text).empty())
        throw Error("{} reached a prompt's max_tokens before any word; raise it", request_.url);
    }
    // A local server's key may be a plain word.
    constexpr std::size_t shortest_secret = 16;
    return request_.bearer_token.size() < shortest_secret ? text : without_key(text);
  }

  /// A server may echo the key, and what it says is stored.
  std::string without_key(std::string text) const {
    if (!request_.bearer_token.empty()) boost::replace_all(text, request_.bearer_token, "[key]");
    return text;
  }

  std::string excerpt(const std::string& body) const {
    return abbreviate(fmt::to_string(fmt::join(split_at_spaces(repair_utf8(without_key(body))), " ")), 200);
  }

  std::vector<ChatPrompt> prompts_;
  std::string model_;
  std::size_t seed_;
  std::size_t concurrency_;
  HttpRequest request_;
  Reporter& reporter_;
  Memo replies_;
};

}  // namespace

Component<Generator> chat_generator() {
  const auto check_prompts = [](const std::filesystem::path& path, const std::string& language) {
    for (const ChatPrompt& prompt : read_chat_prompts(path))
      fill_template(prompt.system + prompt.text, {.language = language, .span = Span{}});
  };
  return declare<Generator, Chat>({
      .name = "chat",
      .version = 2,
      .help = fmt::format("A language model behind an OpenAI-compatible API. Any key is read from {}.", key_variable),
      .parameters =
          {{.name = "endpoint",
            .default_value = std::string(),
            .help = "Such as http://localhost:8080/v1.",
            .check_text = check_endpoint,
            .required = true},
           {.name = "model", .default_value = std::string(), .help = "As the server names it.", .required = true},
           {.name = "prompts",
            .default_value = Resource{},
            .help = "A YAML list of prompts, whose lists are combined.",
            .resource = {.check = check_prompts},
            .required = true},
           {"seed", 1,
            "Sent with each request. Another asks everything again, as new weights behind the same name need."},
           {.name = "concurrency",
            .default_value = 4,
            .help = "Requests under way at once.",
            .least = 1,
            .most = 64,
            .in_key = false},
           {.name = "retries", .default_value = 4, .help = "After 429, 5xx or no answer.", .most = 10, .in_key = false},
           {.name = "timeout",
            .default_value = 120,
            .help = "Seconds for one answer.",
            .least = 1,
            .most = 3600,
            .in_key = false}},
      .uses_network = true,
  });
}

}  // namespace lexgrid
