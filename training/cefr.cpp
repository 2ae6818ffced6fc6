#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "core/cache/digest.h"
#include "core/text.h"
#include "datasets/wordnet.h"
#include "lexicon/dela.h"
#include "lexicon/word_frequencies.h"
#include "models/checkpoints/encoder_config.h"
#include "models/model_folder.h"
#include "models/support_vectors.h"
#include "strategies/features/scorers/cefr_levels.h"
#include "strategies/features/scorers/loading.h"
#include "training/level_examples.h"
#include "training/rank_correlation.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

constexpr std::size_t version = 2;

using LevelExamples = std::vector<LevelExample>;
using ListedLevels = std::map<std::string, int>;

std::vector<int> levels_of(const LevelExamples& examples) {
  std::vector<int> levels(examples.size());
  std::ranges::transform(examples, levels.begin(), &LevelExample::level);
  return levels;
}

/// Each word's lowest level. A cell such as "color/colour" lists both.
ListedLevels read_listed_levels(const std::filesystem::path& path, Reporter& reporter) {
  std::vector<std::filesystem::path> files = level_list_companions(path);
  files.push_back(path);
  ListedLevels listed;
  for (const auto& file : files) {
    for (const WordLevel& row : read_level_list(file, reporter)) {
      for (const std::string_view spelling : split(row.word, '/')) {
        int& level = listed.try_emplace(caseless(spelling), row.level).first->second;
        level = std::min(level, row.level);
      }
    }
  }
  return listed;
}

/// Over the listed words, each by the mean of its examples.
std::string correlate(const LevelExamples& examples, const std::vector<int>& predicted, const ListedLevels& listed) {
  std::map<std::string, std::vector<int>> by_word;
  for (std::size_t i = 0; i < examples.size(); ++i) by_word[caseless(examples[i].word)].push_back(predicted[i]);
  std::vector<double> ours;
  std::vector<double> theirs;
  for (const auto& [word, levels] : by_word) {
    if (!listed.contains(word)) continue;
    ours.push_back(std::accumulate(levels.begin(), levels.end(), 0.0) / static_cast<double>(levels.size()));
    theirs.push_back(listed.at(word));
  }
  const double correlation = rank_correlation(ours, theirs);
  return fmt::format("{} over {}", std::isnan(correlation) ? "none" : fmt::format("{:.3f}", correlation),
                     counted(ours.size(), "word"));
}

class CefrTrainer : public Trainer {
 public:
  CefrTrainer(Parameters parameters, Runtime& runtime) : parameters_(std::move(parameters)), runtime_(runtime) {}

  TrainedFile train(std::span<const TrainingSet> /*sets*/) const override {
    const auto [training, held_out] = read_parts();
    const auto& files = parameters_.get<Resource>("encoder");
    const auto layers = static_cast<std::size_t>(read_encoder_config(files.path / config_file).layers);
    const WordEncoder encoder(runtime_, files, 1, layers);
    const std::vector<float> rows = encode(encoder, training, "reading the examples");
    runtime_.reporter().note("fitting the support vector machine");
    const SupportVectorClassifier machine(rows, levels_of(training));

    TrainedFile file{.report = {{"trained on", fmt::format("{} of {}", counted(training.size(), "example"),
                                                           parameters_.get<Resource>("examples").name)}},
                     .model = CefrClassifier{files.digest, files.name, layers, machine.save()}.encode()};
    if (held_out.empty()) return file;
    const auto& list = parameters_.path("word_list");
    const ListedLevels listed = list.empty() ? ListedLevels{} : read_listed_levels(list, runtime_.reporter());
    measure("held-out", held_out, machine.predict(encode(encoder, held_out, "testing the classifier")), listed, file);
    if (!parameters_.path("frequencies").empty())
      measure("by frequency alone,", held_out, baseline(training, held_out), listed, file);
    return file;
  }

 private:
  /// For training, and held out.
  std::pair<LevelExamples, LevelExamples> read_parts() const {
    std::pair<LevelExamples, LevelExamples> parts;
    const auto& path = parameters_.path("examples");
    for (LevelExample& example : locate_level_examples(path, parameters_.path("wordnet"),
                                                       parameters_.path("dictionary"), runtime_.reporter())) {
      const std::uint64_t lot = KeyBuilder("held out").add(parameters_.count("seed")).add(example.lemma).number();
      const bool held_out = std::ldexp(static_cast<double>(lot), -64) < parameters_.get<double>("held_out");
      (held_out ? parts.second : parts.first).push_back(std::move(example));
    }
    const std::vector<int> levels = levels_of(parts.first);
    if (std::set(levels.begin(), levels.end()).size() < 2) {
      throw Error("{} leaves fewer than two levels to train on", path.string());
    }
    return parts;
  }

  std::vector<float> encode(const WordEncoder& encoder, const LevelExamples& examples, const std::string& task) const {
    constexpr std::size_t step = 500;
    std::vector<WordInContext> texts(examples.size());
    std::ranges::transform(examples, texts.begin(), &LevelExample::in_context);
    std::vector<float> rows;
    for (std::size_t done = 0; done < texts.size(); done += step) {
      runtime_.reporter().progress(task, done, texts.size());
      const auto part = std::span(texts).subspan(done, std::min(step, texts.size() - done));
      std::ranges::copy(encoder.word_means(part), std::back_inserter(rows));
    }
    runtime_.reporter().progress(task, texts.size(), texts.size());
    return rows;
  }

  /// The same machine, on nothing but each word's Zipf frequency.
  std::vector<int> baseline(const LevelExamples& training, const LevelExamples& held_out) const {
    const WordFrequencies frequencies(parameters_.get<Resource>("frequencies"), runtime_.reporter());
    const auto rows_of = [&](const LevelExamples& examples) {
      std::vector<float> rows;
      for (const LevelExample& example : examples) rows.push_back(static_cast<float>(frequencies.zipf(example.word)));
      return rows;
    };
    return SupportVectorClassifier(rows_of(training), levels_of(training)).predict(rows_of(held_out));
  }

  void measure(const std::string& name, const LevelExamples& examples, const std::vector<int>& predicted,
               const ListedLevels& listed, TrainedFile& file) const {
    const auto within = [&](int distance) {
      std::size_t near = 0;
      for (std::size_t i = 0; i < examples.size(); ++i)
        near += std::abs(predicted[i] - examples[i].level) <= distance ? 1 : 0;
      return format_share(near, examples.size());
    };
    file.report.push_back({name + " accuracy", within(0)});
    file.report.push_back({"  within one level", within(1)});
    const auto& list = parameters_.get<Resource>("word_list");
    if (list.path.empty()) return;
    file.report.push_back({"  rank correlation with " + list.name, correlate(examples, predicted, listed)});
  }

  Parameters parameters_;
  Runtime& runtime_;
};

}  // namespace

Component<Trainer> cefr_trainer() {
  const auto check_examples = [](const std::filesystem::path& path, const std::string& /*language*/) {
    Reporter quiet;
    is_sense_list(path) ? read_level_list(path, quiet) : read_level_examples(path, quiet);
  };
  const auto check_list = [](const std::filesystem::path& path, const std::string& /*language*/) {
    Reporter quiet;
    read_listed_levels(path, quiet);
  };
  ParameterSpec encoder = encoder_parameter(
      "encoder", default_cefr_encoder, "A masked model. In an experiment, set 'cefr_encoder' beside 'cefr'.", version);
  encoder.resource.inherited = "cefr_encoder";
  ParameterSpec dictionary = dictionary_parameter(check_dela_words);
  dictionary.resource.optional = true;
  return declare<Trainer, CefrTrainer>({
      .name = "cefr",
      .version = version,
      .help =
          "A support vector machine on an encoder's states, for the CEFR level of a word or phrase in its sentence.",
      .parameters =
          {{.name = "examples",
            .default_value = Resource{"cefr-wordnet-{language}"},
            .help = "Rows of a word, an example and a level; or of a WordNet sense and a level.",
            .resource = {.check = check_examples,
                         .advice = "so it has no CEFR classifier. Train one on a list of your own, with "
                                   "'lexgrid train cefr --set examples=FILE', and name it as 'cefr'"}},
           {.name = "wordnet",
            .default_value = Resource{"wordnet-{language}"},
            .help = "WordNet's index.sense, with its data files beside it. It is read where the examples are senses.",
            .resource = {.companions = wordnet_companions, .unless = "examples", .optional = true}},
           dictionary,
           encoder,
           {.name = "held_out", .default_value = 0.2, .help = "The share of the lemmas to test on.", .most = 0.9},
           {.name = "word_list",
            .default_value = Resource{"cefr-j-{language}"},
            .help = "Rows of a word and a level, to correlate with.",
            .resource = {.check = check_list, .companions = level_list_companions, .optional = true}},
           {.name = "frequencies",
            .default_value = Resource{"wordfreq-{language}"},
            .help = "The frequency list of the baseline that the report compares with.",
            .resource = {.check = check_word_frequencies, .optional = true}},
           seed_parameter("The seed that draws the lemmas to test on.")},
  });
}

}  // namespace lexgrid
