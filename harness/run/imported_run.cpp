#include "harness/run/imported_run.h"

#include <set>

#include <nlohmann/json.hpp>

#include "core/cache/digest.h"
#include "core/text.h"
#include "metrics/oracle.h"

namespace lexgrid {
namespace {

/// Without the target and repeats, as a grid's are.
std::vector<std::string> scored_words(std::vector<std::string> words, const std::string& target) {
  std::set<std::string> seen{target};
  std::erase_if(words, [&](const std::string& word) { return !seen.insert(word).second; });
  return words;
}

/// The oracles take its words for its candidates, and their order for its ranker.
void judge_all(const Dataset& dataset, RunResult& result) {
  for (std::size_t i = 0; i < dataset.gold.size(); ++i) {
    const Gold& gold = dataset.gold[i];
    const auto record = [&](std::string_view oracle, const std::vector<std::string>& words) {
      result.judgements[std::string(oracle)].push_back(judge(words, dataset.instances[i].target, gold));
    };
    std::vector<CandidateList> lists(1);
    for (const std::string& word : result.predictions[i]) lists.front().push_back({word});
    record(no_oracle, result.predictions[i]);
    record(selection_oracle.name, words_of(keep_gold(lists, gold).front()));
    record(ranking_oracle.name, best_order(result.predictions[i], gold));
    record(gold_oracle.name, perfect_answer(gold));
  }
}

}  // namespace

ImportedRun::ImportedRun(const Dataset& dataset, const std::vector<Prediction>& predictions, const std::string& name,
                         const Labels& labels, const std::filesystem::path& file)
    : run{&dataset, dataset.digest()} {
  RunResult& result = run.result;
  result.predictions.resize(dataset.instances.size());
  result.traces.resize(dataset.instances.size());
  for (const auto& [place, words, is_missing] : predictions)
    result.predictions[place] = scored_words(words, dataset.instances[place].target);
  judge_all(dataset, result);
  result.unanswered_rows = static_cast<std::size_t>(
      std::ranges::count_if(predictions, [](const Prediction& one) { return one.words.empty(); }));

  KeyBuilder contents("predictions");
  for (const std::vector<std::string>& words : result.predictions) {
    contents.add(words.size());
    for (const std::string& word : words) contents.add(word);
  }
  using Json = nlohmann::ordered_json;
  const Json configuration{{"dataset", {{"input", "dataset " + labels.dataset}, {"digest", run.dataset_digest}}},
                           {"predictions",
                            {{"input", "file " + file.filename().string()},
                             {"path", std::filesystem::absolute(file).lexically_normal().string()},
                             {"digest", contents.finish()}}},
                           {"generators", Json::array()},
                           {"scoring_version", scoring_version}};
  // The name is part of the key, so that two teams with the same words stay two runs.
  cell = {
      .key =
          KeyBuilder("import").add(scoring_version).add(run.dataset_digest).add(contents.finish()).add(name).finish(),
      .labels = labels,
      .configuration = configuration.dump(-1, ' ', false, Json::error_handler_t::replace),
      .input_digests = {{fmt::format("dataset {} in {}", labels.dataset, dataset.instances.front().language),
                         run.dataset_digest}},
      .name = name};
}

}  // namespace lexgrid
