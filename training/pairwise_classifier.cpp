#include "strategies/features/scorers/pairwise_classifier.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include <boost/pending/disjoint_sets.hpp>
#include <fmt/format.h>

#include "core/shuffle.h"
#include "core/text.h"
#include "datasets/rankings.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

constexpr std::size_t fold_count = 5;

using WordPair = std::pair<std::string, std::string>;

/// Neighbouring rankings that share words, as those of one target in its several sentences do. A group is never split
/// between folds, where it would reward a model for its memory.
using Group = std::vector<WordRanking>;

/// The simpler word first. Tied words make no pair.
std::vector<WordPair> pairs_of(std::span<const Group> groups) {
  std::vector<WordPair> pairs;
  for (const WordRanking& ranking : groups | std::views::join) {
    for (const RankedWord& simpler : ranking) {
      for (const RankedWord& harder : ranking) {
        if (simpler.rank < harder.rank) pairs.emplace_back(simpler.word, harder.word);
      }
    }
  }
  return pairs;
}

/// Each pair in both orders.
struct Examples {
  Examples(std::span<const WordPair> pairs, const CharacterNgrams& ngrams) {
    for (const auto& [simpler, harder] : pairs) {
      const auto first = ngrams.features(simpler);
      const auto second = ngrams.features(harder);
      for (const auto& features : {first, second, second, first})
        rows.insert(rows.end(), features.begin(), features.end());
      labels.insert(labels.end(), {1, 0});
    }
  }

  std::size_t count_right(const BoostedTrees& model, std::size_t trees = 0) const {
    const auto probabilities = model.predict(rows, PairwiseClassifier::width, trees);
    std::size_t right = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) right += (probabilities[i] > 0.5F) == (labels[i] == 1) ? 1 : 0;
    return right;
  }

  std::vector<float> rows;
  std::vector<float> labels;
};

std::vector<Group> grouped(std::vector<WordRanking> rankings) {
  std::vector<Group> groups;
  std::set<std::string> words;
  for (WordRanking& ranking : rankings) {
    if (std::ranges::none_of(ranking, [&](const RankedWord& ranked) { return words.contains(ranked.word); })) {
      groups.emplace_back();
      words.clear();
    }
    for (const RankedWord& ranked : ranking) words.insert(ranked.word);
    groups.back().push_back(std::move(ranking));
  }
  return groups;
}

/// Joins the groups that rank the same two words, wherever they stand in the file.
std::vector<Group> joined_by_pairs(std::vector<Group> groups) {
  boost::disjoint_sets_with_storage<> sets(groups.size());
  std::map<WordPair, std::size_t> first_with;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const auto& [simpler, harder] : pairs_of({&groups[i], 1}))
      sets.union_set(first_with.try_emplace(std::minmax(simpler, harder), i).first->second, i);
  }
  std::vector<Group> joined(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i)
    std::ranges::move(groups[i], std::back_inserter(joined[sets.find_set(i)]));
  std::erase_if(joined, [](const Group& group) { return group.empty(); });
  return joined;
}

/// All groups but one fold's, and that fold's.
std::pair<std::vector<Group>, std::vector<Group>> split_off(std::span<const Group> all, std::size_t fold) {
  std::pair<std::vector<Group>, std::vector<Group>> parts;
  for (std::size_t i = 0; i < all.size(); ++i) (i % fold_count == fold ? parts.second : parts.first).push_back(all[i]);
  return parts;
}

struct Trial {
  BoostedTrees::Settings settings;
  std::size_t right = 0;
  std::size_t all = 0;
};

/// The settings that cross-validate best; of equals, the smallest model.
Trial tune(std::span<const Group> rankings, const CharacterNgrams& ngrams, Reporter& reporter) {
  constexpr std::array<std::size_t, 3> sizes{50, 100, 200};
  std::vector<Trial> trials;
  for (const std::size_t depth : {3, 5, 7}) {
    for (const double eta : {0.1, 0.3}) {
      for (const std::size_t trees : sizes) trials.push_back({{depth, trees, eta}});
    }
  }
  const std::size_t steps = fold_count * trials.size();
  for (std::size_t fold = 0; fold < fold_count; ++fold) {
    const auto [rest, own] = split_off(rankings, fold);
    const Examples training(pairs_of(rest), ngrams);
    const Examples validation(pairs_of(own), ngrams);
    for (std::size_t first = 0; first < trials.size(); first += sizes.size()) {
      reporter.progress("tuning the pairwise classifier", fold * trials.size() + first, steps);
      // A smaller model is the start of the largest.
      const auto alike = std::span(trials).subspan(first, sizes.size());
      const BoostedTrees model(training.rows, training.labels, alike.back().settings);
      for (Trial& trial : alike) {
        trial.right += validation.count_right(model, trial.settings.trees);
        trial.all += validation.labels.size();
      }
    }
  }
  reporter.progress("tuning the pairwise classifier", steps, steps);
  return *std::ranges::max_element(trials, {}, &Trial::right);
}

class PairwiseTrainer : public Trainer {
 public:
  PairwiseTrainer(Parameters parameters, Runtime& runtime) : parameters_(std::move(parameters)), runtime_(runtime) {}

  TrainedFile train(std::span<const TrainingSet> /*sets*/) const override {
    const auto [training, held_out] = read_parts();
    const CharacterNgrams ngrams(TrainedFile::read(parameters_.path("ngrams"), "char_ngrams").model);
    const std::vector<WordPair> pairs = pairs_of(training);
    TrainedFile file{
        .report = {{"trained on", fmt::format("{} pairs, from {} groups of rankings", pairs.size(), training.size())}}};

    BoostedTrees::Settings settings;
    if (parameters_.get<bool>("tune")) {
      const Trial best = tune(training, ngrams, runtime_.reporter());
      settings = best.settings;
      file.report.push_back({"cross-validated accuracy", format_share(best.right, best.all)});
    }
    file.report.push_back(
        {"settings", fmt::format("depth {}, {} trees, eta {}", settings.depth, settings.trees, settings.eta)});
    const Examples examples(pairs, ngrams);
    const PairwiseClassifier classifier{ngrams, {examples.rows, examples.labels, settings}};

    const auto report = [&](const char* name, std::span<const WordPair> tested) {
      const Examples test(tested, ngrams);
      file.report.push_back({name, format_share(test.count_right(classifier.trees), test.labels.size())});
    };
    std::vector<WordPair> tested = pairs_of(held_out);
    report("held-out accuracy", tested);
    // The same words recur in many contexts, so the first figure is partly one of memory.
    const std::set<WordPair> seen(pairs.begin(), pairs.end());
    std::erase_if(
        tested, [&](const WordPair& pair) { return seen.contains(pair) || seen.contains({pair.second, pair.first}); });
    report("  on pairs that training lacks", tested);
    file.model = classifier.encode();
    return file;
  }

 private:
  /// For training, in the seed's order, and held out.
  std::pair<std::vector<Group>, std::vector<Group>> read_parts() const {
    refuse_training_on_held_out(parameters_, "rankings");
    std::vector<Group> rankings = grouped(read_rankings(parameters_.path("rankings")));
    if (parameters_.path("held_out").empty()) rankings = joined_by_pairs(std::move(rankings));
    if (rankings.size() < 2 * fold_count) {
      throw Error("{} has {} of unrelated words; training needs {}", parameters_.path("rankings").string(),
                  counted(rankings.size(), "ranking"), 2 * fold_count);
    }
    seeded_shuffle(rankings, parameters_.count("seed"));
    if (parameters_.path("held_out").empty()) return split_off(rankings, 0);
    return {rankings, {read_rankings(parameters_.path("held_out"))}};
  }

  Parameters parameters_;
  Runtime& runtime_;
};

}  // namespace

Component<Trainer> pairwise_classifier_trainer() {
  const auto check_rankings = [](const std::filesystem::path& path, const std::string& /*language*/) {
    read_rankings(path);
  };
  const auto check_ngrams = [](const std::filesystem::path& path, const std::string& language) {
    TrainedFile::read(path, "char_ngrams", language);
  };
  return declare<Trainer, PairwiseTrainer>({
      .name = "pairwise_classifier",
      .version = 3,
      .help = "XGBoost on the n-gram features of two words, to tell which is the simpler.",
      .parameters =
          {{.name = "rankings",
            .default_value = Resource{"cental-{language}-train"},
            .help = "Words from simplest to hardest, in SemEval-2012's layout or CENTAL's.",
            .resource = {.check = check_rankings}},
           {.name = "held_out",
            .default_value = Resource{"cental-{language}-heldout"},
            .help =
                "The rankings to measure accuracy on. If you give your own rankings, the default is a fifth of them.",
            .resource = {.check = check_rankings, .unless = "rankings"}},
           {.name = "ngrams",
            .default_value = Resource{},
            .help = "The character n-grams, which are stored with the classifier.",
            .resource = {.check = check_ngrams, .trainer = "char_ngrams"}},
           {"tune", true,
            "Choose depth, trees and eta by five-fold cross-validation. If false, they are 5, 100 and 0.3."},
           seed_parameter("The seed that shuffles the rankings into folds.")},
  });
}

}  // namespace lexgrid
