#include "results/store/stored_run.h"

#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/cache/digest.h"
#include "core/error.h"

namespace lexgrid {

std::vector<std::string> StoredRun::generator_labels() const {
  const auto parsed = nlohmann::json::parse(configuration);
  std::vector<std::string> found;
  for (const auto& generator : parsed.at("generators")) found.push_back(generator.at("label"));
  return found;
}

std::optional<std::string> StoredRun::training_rows() const {
  const auto parsed = nlohmann::json::parse(configuration);
  if (!parsed.contains("training_rows")) return std::nullopt;
  return parsed.at("training_rows").get<std::string>();
}

// Tables ask these two of every run, and few have the key, so the text is searched before it is parsed.
bool StoredRun::has_scores_only() const {
  return configuration.find(R"("scores_only":)") != std::string::npos &&
         nlohmann::json::parse(configuration).contains("scores_only");
}

std::vector<std::string> StoredRun::lacks() const {
  if (error || configuration.find(R"("lacks":)") == std::string::npos) return {};
  return nlohmann::json::parse(configuration).value("lacks", std::vector<std::string>());
}

std::map<std::string, std::string> StoredRun::model_digests() const {
  const auto parsed = nlohmann::json::parse(configuration);
  std::map<std::string, std::string> digests;
  std::string members;
  for (const auto& generator : parsed.at("generators")) {
    digests[generator.at("model").at("input")] = generator.at("model").value("digest", "");
    members += generator.value("label", "") + '\n';
  }
  if (settings.source == SourceKind::pool && labels.stand_ins.empty()) digests[labels.model] = sha256(members);
  return digests;
}

std::vector<std::filesystem::path> StoredRun::model_paths() const {
  const auto parsed = nlohmann::json::parse(configuration);
  std::vector<std::filesystem::path> paths;
  for (const auto& generator : parsed.at("generators")) paths.emplace_back(generator.at("model").value("path", ""));
  return paths;
}

void name_data(std::vector<StoredRun>& runs) {
  std::map<std::string, std::string> names;
  std::map<std::string, const StoredRun*> last_finished;
  for (const StoredRun& run : runs) {
    if (run.error) continue;
    const std::string name = describe_dataset(run.labels);
    names.try_emplace(run.dataset_digest, name);
    last_finished[name] = &run;
  }
  std::multiset<std::string> taken;
  for (const auto& [digest, name] : names) taken.insert(name);
  for (auto& [digest, name] : names) {
    if (taken.count(name) > 1) name += fmt::format(" [{}]", digest.substr(0, 8));
  }
  for (StoredRun& run : runs) {
    run.data_name = describe_dataset(run.labels);
    if (const auto namesake = last_finished.find(run.data_name); run.error && namesake != last_finished.end()) {
      run.dataset_digest = namesake->second->dataset_digest;
      run.language = namesake->second->language;
      run.instances = namesake->second->instances;
    }
    if (names.contains(run.dataset_digest)) run.data_name = names.at(run.dataset_digest);
  }
}

void require_instances(const StoredRun& run) {
  if (run.has_scores_only())
    throw Error("run {} has only its mean scores, since its bundle withholds the gated gold of {}", run.id,
                run.labels.dataset);
}

std::string describe_dataset(const Labels& labels) {
  return labels.row_limit == 0 ? labels.dataset : fmt::format("{} (first {} only)", labels.dataset, labels.row_limit);
}

std::string describe_stand_ins(const Labels& labels) {
  return labels.stand_ins.empty() ? "" : fmt::format("Stand-ins: {}.", labels.stand_ins);
}

}  // namespace lexgrid
