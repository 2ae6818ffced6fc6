#include "strategies/features/scorers/pairwise_classifier.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "models/trained_file.h"

namespace lexgrid {
namespace {

constexpr const char* kind = "pairwise_classifier";

struct Loaded {
  explicit Loaded(const std::filesystem::path& path) : classifier(PairwiseClassifier::read(path)) {}
  PairwiseClassifier classifier;
};

}  // namespace

ParameterSpec PairwiseClassifier::parameter(const std::string& language) {
  const auto check_own = [](const std::filesystem::path& path, const std::string& own) {
    TrainedFile::read(path, kind, own);
  };
  const auto check_any = [](const std::filesystem::path& path, const std::string& /*own*/) {
    TrainedFile::read(path, kind);
  };
  return {.name = "classifier",
          .default_value = Resource{},
          .help = language.empty()
                      ? "The pairwise classifier, for the dataset's language."
                      : "A pairwise classifier of any language. By default it is trained for " + language + '.',
          .resource = {.check = language.empty() ? +check_own : +check_any, .trainer = kind, .language = language}};
}

const PairwiseClassifier& PairwiseClassifier::shared(const Parameters& parameters, Runtime& runtime) {
  const auto& file = parameters.get<Resource>("classifier");
  return runtime.shared<Loaded>(kind + file.digest, file.path).classifier;
}

PairwiseClassifier PairwiseClassifier::read(const std::filesystem::path& path) {
  const auto parts = nlohmann::json::from_msgpack(TrainedFile::read(path, kind).model);
  const auto bytes_of = [&](const char* name) {
    const auto& bytes = parts.at(name).get_binary();
    return std::string(bytes.begin(), bytes.end());
  };
  return {CharacterNgrams(bytes_of("ngrams")), BoostedTrees(bytes_of("trees"))};
}

std::string PairwiseClassifier::encode() const {
  const auto binary = [](const std::string& bytes) { return nlohmann::json::binary({bytes.begin(), bytes.end()}); };
  std::string bytes;
  nlohmann::json::to_msgpack({{"ngrams", binary(ngrams.encode())}, {"trees", binary(trees.save())}}, bytes);
  return bytes;
}

void PairwiseClassifier::sort(std::span<Candidate> candidates, const CharacterNgrams& features) const {
  std::vector<CharacterNgrams::Features> words;
  for (const Candidate& candidate : candidates) words.push_back(features.features(candidate.word));
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  std::vector<float> rows;
  for (std::size_t first = 0; first < words.size(); ++first) {
    for (std::size_t second = 0; second < words.size(); ++second) {
      if (first == second) continue;
      pairs.emplace_back(first, second);
      for (const std::size_t word : {first, second}) rows.insert(rows.end(), words[word].begin(), words[word].end());
    }
  }

  const std::vector<float> first_is_simpler = trees.predict(rows, width);
  std::vector<double> wins(words.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) ++wins[first_is_simpler[i] > 0.5F ? pairs[i].first : pairs[i].second];
  for (std::size_t i = 0; i < wins.size(); ++i) candidates[i].scores["wins"] = wins[i];
  std::ranges::stable_sort(candidates, std::ranges::greater{},
                           [](const Candidate& candidate) { return candidate.scores.at("wins"); });
}

}  // namespace lexgrid
