#include "strategies/outside/program.h"

#include <algorithm>

#include "core/cache/digest.h"
#include "core/error.h"
#include "core/text.h"
#include "strategies/outside/program_sources.h"

namespace lexgrid {
namespace {

using nlohmann::json;

std::string key_of(const std::string& role, const Parameters& parameters) {
  KeyBuilder key("outside " + role);
  for (const char* name : {"script", "files"}) key.add(parameters.get<Resource>(name).digest);
  for (const char* name : {"interpreter", "arguments", "version"}) key.add(parameters.get<std::string>(name));
  return key.finish();
}

std::string checked_answer(const std::string& line, const std::string& id,
                           const std::function<void(const json&)>& check) {
  const json answer = json::parse(line, nullptr, false);
  try {
    check(answer);
  } catch (const Error& shape) {
    throw Error("it answered '{}', not {}; print anything else to standard error", abbreviate(repair_utf8(line)),
                shape.what());
  }
  // One stray line would otherwise shift every later answer to the wrong instance.
  if (answer.value("id", json()) != id)
    throw Error("its answer '{}' does not repeat the request's id", abbreviate(repair_utf8(line)));
  return answer.dump();
}

}  // namespace

std::vector<ParameterSpec> OutsideProgram::parameters() {
  return {{.name = "script",
           .default_value = Resource{},
           .help = "The program's file.",
           .resource = {.companions = sources_beside},
           .required = true},
          {"interpreter", std::string(),
           "The program that runs the script, such as python3. An executable script needs none."},
          {"arguments", std::string(), "The script's arguments, split at spaces."},
          {"version", std::string("1"),
           "Change this to drop the cached answers, for instance after upgrading a library that the script uses."},
          {.name = "files",
           .default_value = Resource{},
           .help = "Other files that the script reads. If they change, its cached answers are dropped.",
           .resource = {.kind = ResourceSpec::Kind::file_or_folder}},
          {.name = "timeout",
           .default_value = 120,
           .help = "The most seconds to wait for one answer.",
           .least = 1,
           .most = 86'400,
           .in_key = false}};
}

OutsideProgram::OutsideProgram(const std::string& role, const Parameters& parameters, Runtime& runtime)
    : parameters_(parameters),
      answers_(runtime, key_of(role, parameters), "running " + name()),
      conversation_(runtime.shared<std::unique_ptr<Conversation>>("program " + key_of(role, parameters))) {}

json OutsideProgram::answer_to(const Instance& instance, const json& request, const Check& check) {
  const std::string digest = sha256(request.dump());
  const auto compute = [&](auto /*missing*/) { return std::vector{converse(request, digest.substr(0, 12), check)}; };
  return json::parse(answers_.answers(instance, {&digest, 1}, compute).front());
}

std::string OutsideProgram::converse(json request, const std::string& id, const Check& check) {
  request["id"] = id;
  try {
    if (!conversation_) {
      for (const char* file : {"script", "files"}) parameters_.get<Resource>(file).require_unchanged();
      std::vector<std::string> words = split_list(parameters_.get<std::string>("interpreter"), ' ');
      words.push_back(std::filesystem::absolute(parameters_.path("script")));
      std::ranges::move(split_list(parameters_.get<std::string>("arguments"), ' '), std::back_inserter(words));
      conversation_ = std::make_unique<Conversation>(words.front(), std::vector(words.begin() + 1, words.end()));
    }
    return checked_answer(conversation_->ask(request.dump(), std::chrono::seconds(parameters_.count("timeout"))), id,
                          check);
  } catch (const Error& error) {
    conversation_.reset();
    throw Error("the program {} failed: {}", name(), error.what());
  }
}

}  // namespace lexgrid
