#include <algorithm>
#include <future>
#include <map>
#include <mutex>

#include <nlohmann/json.hpp>

#include "core/cache/digest.h"
#include "core/cache/memo.h"
#include "core/io/environment.h"
#include "core/registry.h"
#include "core/text.h"
#include "strategies/context/prompt_template.h"
#include "strategies/generation/chat_client.h"
#include "strategies/generation/chat_prompts.h"
#include "strategies/generation/chat_replies.h"
#include "strategies/generation/generator.h"

namespace lexgrid {
namespace {

using nlohmann::json;

void check_endpoint(const std::string& address) {
  if (!address.starts_with("http://") && !address.starts_with("https://"))
    throw Error("the endpoint must begin with http:// or https://");
  if (address.find_first_of("@?#") != std::string::npos)
    throw Error("the endpoint is stored with the run, so it takes no password or query; put the key in {}",
                chat_key_variable);
}

/// Lists capitalise their items, and most gold is in lowercase. German nouns keep their capital, as the target shows.
std::string in_usual_case(const std::string& word, const Instance& instance) {
  if (instance.language != "de" && instance.language != "lb") return lowercase_in(word, instance.language);
  const std::string start = to_utf8(to_code_points(word).substr(0, 1));
  const std::string target_start = to_utf8(to_code_points(instance.target).substr(0, 1));
  return lowercase(target_start) == target_start ? lowercase(start) + word.substr(start.size()) : word;
}

/// UniHD's ensemble: a word gets 5.5 less half its rank from each list.
CandidateList combine(std::span<const CandidateList> lists) {
  std::map<std::string, double> points;
  for (const CandidateList& list : lists) {
    for (std::size_t place = 0; place < list.size(); ++place)
      points[list[place].word] += std::max(0.0, 5 - static_cast<double>(place) / 2);
  }
  CandidateList combined = merge(lists);
  std::ranges::stable_sort(combined, std::greater(),
                           [&](const Candidate& candidate) { return points.at(candidate.word); });
  return combined;
}

// In the cache, a complete reply is its text in JSON, and any other a pair of that and how it ended.

std::string to_cached(const ChatReply& reply) {
  return (reply.end == ChatReply::End::complete ? json(reply.text) : json::array({reply.text, reply.end})).dump();
}

ChatReply from_cached(const std::string& text) {
  const json stored = json::parse(text);
  return stored.is_string() ? ChatReply{stored} : ChatReply{stored.at(0), stored.at(1)};
}

/// Counts the replies that list no words, by their cause.
class Silences {
 public:
  void add(const ChatReply& reply) {
    using enum ChatReply::End;
    ++by_cause_[reply.end == cut_off    ? "reached max_tokens before any word, so raise it"
                : reply.end == withheld ? "withheld by the server"
                : reply.is_blank()      ? "empty"
                                        : "with no list, as in a refusal"];
    ++count_;
  }

  std::size_t count() const { return count_; }

  std::string causes() const {
    std::string text;
    for (const auto& [cause, count] : by_cause_) text += fmt::format("{}{} {}", text.empty() ? "" : "; ", count, cause);
    return text;
  }

 private:
  std::map<std::string, std::size_t> by_cause_;
  std::size_t count_ = 0;
};

class Chat : public Generator {
 public:
  Chat(const Parameters& parameters, Runtime& runtime)
      : prompts_(read_chat_prompts(parameters.path("prompts"))),
        model_(parameters.get<std::string>("model")),
        seed_(parameters.count("seed")),
        keeps_case_(parameters.get<bool>("keep_case")),
        concurrency_(parameters.count("concurrency")),
        reporter_(runtime.reporter()),
        client_({.url = parameters.get<std::string>("endpoint"),
                 .bearer_token = environment_variable(chat_key_variable).value_or(""),
                 .timeout = std::chrono::seconds(parameters.count("timeout")),
                 .retries = parameters.count("retries")},
                reporter_),
        replies_(runtime, "chat replies", "asking " + model_, Memo::replies_folder) {}

  std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                const Progress& progress) override {
    std::vector<Question> questions = questions_about(instances);
    answer(questions, [&](std::size_t done) { progress(done * instances.size() / questions.size()); });

    std::vector<Proposal> proposals(instances.size());
    std::vector<std::vector<CandidateList>> lists(instances.size());
    Silences silences;
    for (const Question& question : questions) {
      const auto place = static_cast<std::size_t>(question.instance - instances.data());
      proposals[place].prompt +=
          fmt::format("{}\n=> {}\n", fill_template(question.prompt->text, *question.instance), question.reply.text);
      if (lists[place].emplace_back(list_in(question)).empty()) silences.add(question.reply);
    }
    const std::string problem = fmt::format("{} of {} from {} list no words ({})", silences.count(),
                                            counted(questions.size(), "reply", "replies"), model_, silences.causes());
    has_answered_ |= silences.count() < questions.size();
    if (silences.count() > 0 && !has_answered_) throw Error("{}", problem);
    if (silences.count() > 0) reporter_.warn(problem);
    for (std::size_t i = 0; i < instances.size(); ++i) {
      proposals[i].candidates = combine(lists[i]);
      proposals[i].candidates.resize(std::min(count, proposals[i].candidates.size()));
    }
    return proposals;
  }

 private:
  struct Question {
    const Instance* instance = nullptr;
    const ChatPrompt* prompt = nullptr;
    ChatReply reply;
  };

  std::vector<Question> questions_about(std::span<const Instance> instances) const {
    std::vector<Question> questions;
    for (const Instance& instance : instances) {
      for (const ChatPrompt& prompt : prompts_) {
        if (instance.span || !template_needs_span(prompt.system + prompt.text))
          questions.push_back({&instance, &prompt});
      }
    }
    return questions;
  }

  CandidateList list_in(const Question& question) const {
    CandidateList list;
    for (const std::string& word : words_in_reply(question.reply.text, question.reply.end == ChatReply::End::cut_off))
      list.push_back({normalized_word(keeps_case_ ? word : in_usual_case(word, *question.instance))});
    return merge({&list, 1});
  }

  /// A few blank replies are asked for once more. Where most are blank the server is unwell, and a later run asks
  /// again.
  void answer(std::vector<Question>& questions, const Progress& progress) {
    fill_blanks(questions, progress);
    const auto blank =
        static_cast<std::size_t>(std::ranges::count_if(questions, &ChatReply::is_blank, &Question::reply));
    if (2 * blank > questions.size())
      throw Error("{} of {} from {} are empty; they are not cached, so the next run asks again", blank,
                  counted(questions.size(), "reply", "replies"), model_);
    if (blank > 0) fill_blanks(questions, [](std::size_t /*done*/) {});
  }

  /// After a failure nothing more is sent, and what is under way is kept.
  void fill_blanks(std::vector<Question>& questions, const Progress& progress) {
    std::mutex mutex;
    std::size_t next = 0;
    std::size_t done = 0;
    const auto work = [&] {
      std::unique_lock lock(mutex);
      try {
        for (std::size_t own = next++; own < questions.size(); own = next++) {
          if (questions[own].reply.is_blank()) questions[own].reply = reply_to(questions[own], lock);
          progress(++done);
        }
      } catch (...) {
        if (!lock.owns_lock()) lock.lock();
        next = questions.size();
        throw;
      }
    };
    std::vector<std::future<void>> workers(concurrency_);
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) worker.wait();
    for (auto& worker : workers) worker.get();
  }

  json request_for(const Instance& instance, const ChatPrompt& prompt) const {
    json body{{"model", model_}, {"temperature", 0.0}, {"seed", seed_}};
    if (prompt.fields.value("max_completion_tokens", json()).is_null()) body["max_tokens"] = 256;
    if (!prompt.system.empty())
      body["messages"].push_back({{"role", "system"}, {"content", fill_template(prompt.system, instance)}});
    body["messages"].push_back({{"role", "user"}, {"content", fill_template(prompt.text, instance)}});
    body.update(prompt.fields);
    return body;
  }

  /// Lets go of the lock while it waits for the server.
  ChatReply reply_to(const Question& question, std::unique_lock<std::mutex>& lock) {
    const json body = request_for(*question.instance, *question.prompt);
    KeyBuilder key(client_.url());
    key.add(body.dump());
    // Another seed asks again, even where the request has none.
    if (question.prompt->fields.contains("seed")) key.add(seed_);
    const std::string name = key.finish();
    if (const auto known = replies_.find(*question.instance, name); known && !from_cached(*known).is_blank())
      return from_cached(*known);
    lock.unlock();
    ChatReply reply = client_.ask(body, question.prompt->fields);
    lock.lock();
    if (!reply.is_blank()) replies_.store(*question.instance, to_cached(reply), name);
    return reply;
  }

  std::vector<ChatPrompt> prompts_;
  std::string model_;
  std::size_t seed_;
  bool keeps_case_;
  std::size_t concurrency_;
  Reporter& reporter_;
  ChatClient client_;
  Memo replies_;
  /// A pass comes in parts, and one without any words fails it only where no part has had some.
  bool has_answered_ = false;
};

}  // namespace

Component<Generator> chat_generator() {
  const auto check_prompts = [](const std::filesystem::path& path, const std::string& language) {
    for (const ChatPrompt& prompt : read_chat_prompts(path))
      fill_template(prompt.system + prompt.text, {.language = language, .span = Span{}});
  };
  return declare<Generator, Chat>({
      .name = "chat",
      .version = 3,
      .help =
          fmt::format("A language model behind an OpenAI-compatible API. Any key is read from {}.", chat_key_variable),
      .parameters = {{.name = "endpoint",
                      .default_value = std::string(),
                      .help = "The server's address, such as http://localhost:8080/v1.",
                      .check_text = check_endpoint,
                      .required = true},
                     {.name = "model",
                      .default_value = std::string(),
                      .help = "The model, as the server names it.",
                      .required = true},
                     {.name = "prompts",
                      .default_value = Resource{},
                      .help = "A YAML list of prompts. The words that they give are combined into one list.",
                      .resource = {.check = check_prompts},
                      .required = true},
                     {"seed", 1,
                      "The seed sent with each request. Change it to ask everything again, for instance after the "
                      "server's weights change."},
                     {"keep_case", false, "Keep the words' capitals. Otherwise only German nouns keep theirs."},
                     {.name = "concurrency",
                      .default_value = 4,
                      .help = "How many requests may be under way at once.",
                      .least = 1,
                      .most = 64,
                      .in_key = false},
                     {.name = "retries",
                      .default_value = 4,
                      .help = "How often to try again after a 429, a 5xx or no answer.",
                      .most = 10,
                      .in_key = false},
                     {.name = "timeout",
                      .default_value = 120,
                      .help = "The most seconds to wait for one answer.",
                      .least = 1,
                      .most = 3600,
                      .in_key = false}},
      .uses_network = true,
      .needs_span = false,
  });
}

}  // namespace lexgrid
