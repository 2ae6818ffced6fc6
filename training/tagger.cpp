#include "models/tagger.h"

#include "datasets/treebank.h"
#include "models/backend_loader.h"
#include "models/checkpoints/encoder_config.h"
#include "models/masked_model.h"
#include "models/model_folder.h"
#include "strategies/features/scorers/slot_tagger.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

/// The place of a name in a list that grows by each new one.
class Numbering {
 public:
  std::size_t operator()(std::string_view name) { return places_.emplace(name, places_.size()).first->second; }
  std::size_t size() const { return places_.size(); }

 private:
  std::map<std::string, std::size_t> places_;
};

class TaggerTrainer : public Trainer {
 public:
  TaggerTrainer(Parameters parameters, Runtime& runtime) : parameters_(std::move(parameters)), runtime_(runtime) {}

  TrainedFile train(std::span<const TrainingSet> /*sets*/) const override {
    refuse_training_on_held_out(parameters_, "treebank");
    const auto& files = parameters_.get<Resource>("encoder");
    // Layers 6 to 10 of twelve, which did best on a held-out part of the development files.
    const auto layers = static_cast<std::size_t>(read_encoder_config(files.path / config_file).layers);
    TaggerHead head{files.digest, files.name, (layers + 1) / 2, (5 * layers + 5) / 6};
    const WordEncoder encoder(runtime_, files, head.first_layer, head.last_layer);

    const Treebank treebank = read_treebank(parameters_.path("treebank"));
    const std::size_t words = fit(head, encoder, treebank);
    TrainedFile file{
        .report = {{"trained on", fmt::format("{} words, with {} distinct tags", words, head.tags.size())}},
        .model = head.encode()};
    if (!parameters_.path("held_out").empty()) {
      measure(head, encoder, read_treebank(parameters_.path("held_out")), file);
    }
    return file;
  }

 private:
  void encode(const WordEncoder& encoder, const Treebank& treebank, const std::string& task,
              const std::function<void(const WordTag&, std::span<const float>)>& visit) const {
    const std::size_t total = treebank.words.size();
    encoder.encode(treebank.words, [&](std::size_t sentence, std::size_t word, std::span<const float> states) {
      if (word == 0) runtime_.reporter().progress(task, sentence, total);
      visit(treebank.tags[sentence][word], states);
    });
    runtime_.reporter().progress(task, total, total);
  }

  /// Returns the number of words.
  std::size_t fit(TaggerHead& head, const WordEncoder& encoder, const Treebank& treebank) const {
    std::size_t words = 0;
    for (const auto& sentence : treebank.words) words += sentence.size();
    std::vector<float> inputs;
    std::vector<std::int64_t> labels;
    Numbering tags;
    Numbering attributes;
    encode(encoder, treebank, "reading the treebank", [&](const WordTag& tag, std::span<const float> states) {
      inputs.reserve(words * states.size());
      inputs.insert(inputs.end(), states.begin(), states.end());
      const std::string text = tag.text();
      labels.push_back(static_cast<std::int64_t>(tags(text)));
      if (tags.size() == head.tags.size()) return;
      head.tags.push_back(text);
      // Each tag also has a row of its own, for what its parts do not explain.
      auto& own = head.attributes.emplace_back(1, attributes("tag " + text));
      for (const std::string_view part : split(text, '|')) own.push_back(attributes(part));
    });
    head.weights =
        load_backend().fit_head({inputs, labels, head.attributes, attributes.size(), parameters_.count("seed")});
    return words;
  }

  void measure(const TaggerHead& head, const WordEncoder& encoder, const Treebank& treebank, TrainedFile& file) const {
    std::size_t words = 0;
    std::size_t right_classes = 0;
    std::size_t content_words = 0;
    std::size_t right_features = 0;
    encode(encoder, treebank, "testing the tagger", [&](const WordTag& gold, std::span<const float> states) {
      const WordTag tag = head.tag(states);
      ++words;
      right_classes += tag.part_of_speech == gold.part_of_speech ? 1 : 0;
      if (gold.part_of_speech != "NOUN" && gold.part_of_speech != "VERB" && gold.part_of_speech != "ADJ") return;
      ++content_words;
      right_features += tag.features == gold.features ? 1 : 0;
    });
    file.report.push_back({"held-out UPOS", format_share(right_classes, words)});
    file.report.push_back(
        {"held-out features of nouns, verbs and adjectives", format_share(right_features, content_words)});
  }

  Parameters parameters_;
  Runtime& runtime_;
};

}  // namespace

Component<Trainer> tagger_trainer() {
  const auto check = [](const std::filesystem::path& path, const std::string& /*language*/) { read_treebank(path); };
  return declare<Trainer, TaggerTrainer>({
      .name = "tagger",
      .version = 1,
      .help = "A linear head on an encoder's states, for parts of speech and morphological features.",
      .parameters = {{.name = "treebank",
                      .default_value = Resource{"ud-{language}-dev"},
                      .help = "The treebank to learn from, in CoNLL-U.",
                      .resource = {.check = check}},
                     {.name = "held_out",
                      .default_value = Resource{"ud-{language}-test"},
                      .help =
                          "The treebank to measure accuracy on. If you give your own treebank, there is no default.",
                      .resource = {.check = check, .unless = "treebank"}},
                     {.name = "encoder",
                      .default_value = Resource{default_tagger_encoder},
                      .help = "A masked model. In an experiment, set it beside 'tagger'.",
                      .resource = {.kind = ResourceSpec::Kind::masked_model,
                                   .check = check_word_encoder,
                                   .inherited = "encoder",
                                   .versions = {masked_model_version}}},
                     seed_parameter("The seed that shuffles the words and draws the dropout.")},
  });
}

}  // namespace lexgrid
