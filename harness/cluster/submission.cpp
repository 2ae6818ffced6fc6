#include "harness/cluster/submission.h"

#include <nlohmann/json.hpp>

#include "core/io/files.h"

namespace lexgrid {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Location, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Node, kind, text, children, key, location, folder, whole_text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ExperimentSource, path, document, has_settings, with_stand_ins)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Invocation, command, host, version, git_state, started_at, token, file)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Labels, experiment, dataset, model, context, filter, ranker, candidates, row_limit,
                                   post_filter, stand_ins, precision)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GridPoint, labels, contents)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, asker, points, is_whole)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Task, kind, number, places, keys)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Submitted, token, source, working_folder, database, limit, asker, clusters,
                                   array_size, keys, tasks)

namespace {

constexpr int plan_format = 1;

template <typename Value>
Value read_json(const std::filesystem::path& file) {
  constexpr std::size_t most_bytes = std::size_t{1} << 30;
  try {
    const auto json = nlohmann::json::parse(read_file(file, most_bytes));
    if (json.at("format") != plan_format) throw Error("{} comes from a newer lexgrid", file.string());
    return json.get<Value>();
  } catch (const nlohmann::json::exception& error) {
    throw Error("{} is damaged: {}", file.string(), error.what());
  }
}

std::string with_format(nlohmann::json json) {
  json["format"] = plan_format;
  return json.dump();
}

}  // namespace

std::string name_of(JobKind kind) {
  constexpr std::array names{"training", "passes", "networks", "cells", "merge"};
  return names.at(static_cast<std::size_t>(kind));
}

void Submitted::save() const {
  nlohmann::json json = *this;
  // So that a working folder that is moved or copied keeps to its own database.
  const auto is_inside = [&](const std::filesystem::path& path) {
    return *weakly_canonical(path).lexically_relative(working_folder).begin() != "..";
  };
  if (is_inside(folder) && is_inside(database)) json["database"] = relative(database, folder);
  write_atomically(folder / "plan.json", with_format(json));
}

Submitted Submitted::load(const std::filesystem::path& folder) {
  auto submitted = read_json<Submitted>(folder / "plan.json");
  submitted.folder = folder;
  submitted.database = weakly_canonical(folder / submitted.database);
  return submitted;
}

std::string Submitted::job_name(const Task& task) const {
  return fmt::format("lexgrid-{}-{}-{}", token, name_of(task.kind), first_of(task));
}

std::string Submitted::log_stem(const Task& task) const {
  return folder / "logs" / fmt::format("{}-{}_", name_of(task.kind), first_of(task));
}

std::filesystem::path Submitted::log(const Task& task) const {
  return fmt::format("{}{}.log", log_stem(task), task.number - first_of(task));
}

std::string to_json_text(const Invocation& invocation) {
  return with_format(invocation);
}

Invocation read_invocation(const std::filesystem::path& file) {
  return read_json<Invocation>(file);
}

std::string to_json_text(const Request& request) {
  return with_format(request);
}

Request read_request(const std::filesystem::path& file) {
  return read_json<Request>(file);
}

}  // namespace lexgrid
