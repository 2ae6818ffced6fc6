#include "harness/run/imported_run.h"

#include <nlohmann/json.hpp>

#include "core/cache/digest.h"
#include "core/text.h"
#include "metrics/oracle.h"

namespace lexgrid {
namespace {

/// The oracles take its words for its candidates, and their order for its ranker.
void judge_all(const Dataset& dataset, std::span<const SubstitutionAnswer> answers, RunResult& result) {
  for (std::size_t i = 0; i < dataset.gold.size(); ++i) {
    const Gold& gold = dataset.gold[i];
    const std::string& target = dataset.instances[i].target;
    const Attempted own{result.predictions[i], answers[i]};
    Attempted selected = own;
    std::erase_if(selected.words, [&](const std::string& word) { return gold.votes_for(word) == 0; });
    result.add_judgements(judge(own.words, target, gold, own.substitution),
                          judge_selection_oracle(selected, target, gold), judge_best_orders(own, target, gold));
  }
}

}  // namespace

ImportedRun::ImportedRun(const Dataset& dataset, const std::vector<Prediction>& predictions, const std::string& name,
                         const Labels& labels, const std::filesystem::path& file)
    : run{&dataset, dataset.digest()} {
  RunResult& result = run.result;
  result.predictions.resize(dataset.instances.size());
  std::vector<SubstitutionAnswer> answers(dataset.instances.size());
  for (const Prediction& prediction : predictions) {
    result.predictions[prediction.instance] = words_to_judge(dataset, prediction);
    SubstitutionAnswer& answer = answers[prediction.instance];
    answer.are_guesses = prediction.are_guesses;
    if (dataset.scoring() == ScoringRule::swords) answer.spellings = prediction.words;
  }
  result.traces.reserve(answers.size());
  for (const SubstitutionAnswer& answer : answers) result.traces.push_back(encode_trace({.substitution = answer}, {}));
  judge_all(dataset, answers, result);
  result.unanswered_rows = static_cast<std::size_t>(
      std::ranges::count_if(predictions, [](const Prediction& one) { return one.words.empty(); }));

  KeyBuilder contents("predictions");
  for (const std::vector<std::string>& words : result.predictions) {
    contents.add(words.size());
    for (const std::string& word : words) contents.add(word);
  }
  for (const Prediction& prediction : predictions) {
    if (prediction.are_guesses) contents.add(prediction.instance);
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
