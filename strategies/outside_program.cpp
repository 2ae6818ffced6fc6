#include "strategies/outside_program.h"

#include "core/cache/digest.h"
#include "core/error.h"
#include "core/text.h"
#include "strategies/program_sources.h"

namespace lexgrid {
namespace {

using nlohmann::json;

std::string key_of(const Parameters& parameters) {
  KeyBuilder key("outside program");
  for (const char* name : {"script", "files"}) key.add(parameters.get<Resource>(name).digest);
  for (const char* name : {"interpreter", "arguments", "version"}) key.add(parameters.get<std::string>(name));
  return key.finish();
}

/// The list of words, as JSON.
std::string words_in(const std::string& line, const std::string& id) {
  const json answer = json::parse(line, nullptr, false);
  if (!answer.contains("words") || !answer["words"].is_array() ||
      !std::ranges::all_of(answer["words"], &json::is_string)) {
    throw Error(R"(it answered '{}', not {{"id": ..., "words": ["a", "b"]}}; print anything else to standard error)",
                abbreviate(repair_utf8(line)));
  }
  // One stray line would otherwise shift every later answer to the wrong instance.
  if (answer.value("id", json()) != id)
    throw Error("its answer '{}' does not repeat the request's id", abbreviate(repair_utf8(line)));
  return answer["words"].dump();
}

}  // namespace

std::vector<ParameterSpec> OutsideProgram::parameters() {
  return {{.name = "script",
           .default_value = Resource{},
           .help = "The program's file.",
           .resource = {.companions = sources_beside},
           .required = true},
          {"interpreter", std::string(), "What runs it, such as python3, unless it runs by itself."},
          {"arguments", std::string(), "Given to it, split at spaces."},
          {"version", std::string("1"),
           "Change it when anything that the answers depend on changes, other than these files."},
          {.name = "files",
           .default_value = Resource{},
           .help = "What else it reads.",
           .resource = {.kind = ResourceSpec::Kind::file_or_folder}},
          {.name = "timeout",
           .default_value = 120,
           .help = "Seconds for one answer.",
           .least = 1,
           .most = 86'400,
           .in_key = false}};
}

OutsideProgram::OutsideProgram(const Parameters& parameters, Runtime& runtime)
    : parameters_(parameters), answers_(runtime, key_of(parameters), "running " + name()) {}

std::vector<std::string> OutsideProgram::ask(const Instance& instance, json request) {
  request.update({{"language", instance.language},
                  {"sentence", instance.sentence},
                  {"target", instance.target},
                  {"offset", instance.span ? std::ssize(to_code_points(instance.before())) : -1}});
  const std::string digest = sha256(request.dump());
  return json::parse(
      answers_
          .answers(instance, {&digest, 1},
                   [&](auto /*missing*/) { return std::vector{converse(request, digest.substr(0, 12))}; })
          .front());
}

std::string OutsideProgram::converse(json request, const std::string& id) {
  request["id"] = id;
  try {
    if (!conversation_) {
      for (const char* file : {"script", "files"}) parameters_.get<Resource>(file).require_unchanged();
      std::vector<std::string> words = split_list(parameters_.get<std::string>("interpreter"), ' ');
      words.push_back(std::filesystem::absolute(parameters_.path("script")));
      std::ranges::move(split_list(parameters_.get<std::string>("arguments"), ' '), std::back_inserter(words));
      conversation_ = std::make_unique<Conversation>(words.front(), std::vector(words.begin() + 1, words.end()));
    }
    return words_in(conversation_->ask(request.dump(), std::chrono::seconds(parameters_.count("timeout"))), id);
  } catch (const Error& error) {
    conversation_.reset();
    throw Error("the program {} failed: {}", name(), error.what());
  }
}

}  // namespace lexgrid
