#include <algorithm>

#include <fmt/ranges.h>

#include "core/cache/digest.h"
#include "core/cache/memo.h"
#include "core/registry.h"
#include "core/text.h"
#include "models/generation/text_model.h"
#include "strategies/context/context_strategy.h"

namespace lexgrid {
namespace {

std::string paraphrases_key(const Parameters& parameters) {
  KeyBuilder key("paraphrases");
  key.add(text_model_version).add(parameters.get<Resource>("model").digest);
  return key.add(parameters.count("beams")).add(parameters.count("max_tokens")).finish();
}

class Paraphrase : public ContextStrategy {
 public:
  Paraphrase(const Parameters& parameters, Runtime& runtime)
      : parameters_(parameters), runtime_(runtime), paraphrases_(runtime, paraphrases_key(parameters), "paraphrases") {
    if (parameters.count("paraphrases") > parameters.count("beams")) {
      throw Error("paraphrase cannot take {} paraphrases from {} beams; raise 'beams'", parameters.count("paraphrases"),
                  parameters.count("beams"));
    }
  }

  void prepare(std::span<const Instance> instances) override {
    std::vector<Instance> missing;
    std::ranges::copy_if(instances, std::back_inserter(missing),
                         [&](const Instance& instance) { return !paraphrases_.find(instance); });
    if (missing.empty()) return;
    const TextModel model(runtime_, parameters_.get<Resource>("model"));

    // A beam's keys and values take about as much memory as eight tokens of a masked model's batch.
    const std::size_t beams = parameters_.count("beams");
    std::size_t batch_size = std::max<std::size_t>(1, runtime_.compute().batch_tokens / 8 / beams);
    // Sentences of one length tend to finish together.
    std::ranges::stable_sort(missing, {}, [](const Instance& instance) { return instance.sentence.size(); });
    for (std::span rest(missing); !rest.empty();) {
      runtime_.reporter().progress("paraphrasing", missing.size() - rest.size(), missing.size());
      const auto batch = rest.first(std::min(batch_size, rest.size()));
      try {
        write(model, batch);
        rest = rest.subspan(batch.size());
      } catch (const OutOfMemory&) {
        if (batch.size() == 1) throw;
        batch_size = batch.size() / 2;
      }
    }
    runtime_.reporter().progress("paraphrasing", missing.size(), missing.size());
  }

  Prompt prompt(const Instance& instance) override {
    const std::string written = paraphrases_.find(instance).value_or("");
    std::vector<std::string> context{instance.sentence};
    for (const std::string_view paraphrase : split(written, '\t')) {
      if (!paraphrase.empty() && context.size() <= parameters_.count("paraphrases")) context.emplace_back(paraphrase);
    }
    Prompt prompt = masked_sentence(instance, std::move(context));
    prompt.as_many_as_fit = true;
    return prompt;
  }

 private:
  void write(const TextModel& model, std::span<const Instance> batch) {
    std::vector<std::string> sentences;
    for (const Instance& instance : batch) sentences.push_back(instance.sentence);
    // The instances of one dataset have one language, but this context may serve several datasets.
    const auto written =
        model.generate(sentences, batch.front().language, parameters_.count("beams"), parameters_.count("max_tokens"));
    for (std::size_t i = 0; i < batch.size(); ++i) {
      std::vector<std::string> texts;
      for (const WrittenText& beam : written[i]) texts.push_back(beam.text);
      paraphrases_.store(batch[i], fmt::to_string(fmt::join(texts, "\t")));
    }
  }

  Parameters parameters_;
  Runtime& runtime_;
  Memo paraphrases_;
};

}  // namespace

Component<ContextStrategy> paraphrase_context() {
  return declare<ContextStrategy, Paraphrase>({
      .name = "paraphrase",
      .version = 1,
      .help = "The sentence, as many of its paraphrases as fit, then its masked copy (CENTAL's Paraphrase).",
      .parameters =
          {{.name = "model",
            .default_value = Resource{"google/pegasus-xsum"},
            .help = "The model that rewrites the sentence: BART, Pegasus, or NLLB or M2M100 translating into the same "
                    "language.",
            .resource = {.kind = ResourceSpec::Kind::text_model,
                         .check = check_text_model_language,
                         .versions = {text_model_version}}},
           {.name = "paraphrases",
            .default_value = 10,
            .help = "The most paraphrases to show.",
            .least = 1,
            .most = 100},
           {.name = "beams", .default_value = 10, .help = "The width of the beam search.", .least = 2, .most = 100},
           {.name = "max_tokens",
            .default_value = 64,
            .help = "The most tokens in a paraphrase.",
            .least = 4,
            .most = 512}},
  });
}

}  // namespace lexgrid
