#include <algorithm>

#include "core/registry.h"
#include "models/generation/text_model.h"
#include "strategies/generation/generator.h"

namespace lexgrid {
namespace {

class Lspg : public Generator {
 public:
  Lspg(const Parameters& parameters, Runtime& runtime)
      : model_(runtime, parameters.get<Resource>("model")),
        search_{parameters.count("beams"), parameters.count("pieces"), parameters.count("ahead")} {}

  void load() override { model_.load(); }

  std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                const Progress& progress) override {
    std::vector<Proposal> proposals;
    for (const Instance& instance : instances) {
      CandidateList& list = proposals.emplace_back(model_.substitutes(instance, search_)).candidates;
      list.resize(std::min(list.size(), count));
      progress(proposals.size());
    }
    return proposals;
  }

 private:
  TextModel model_;
  TextModel::SubstituteSearch search_;
};

}  // namespace

Component<Generator> lspg_generator() {
  return declare<Generator, Lspg>({
      .name = "lspg",
      .help = "The words that a model writes in the target's place as it rewrites the sentence (LSPG).",
      .parameters =
          {{.name = "model",
            .default_value = Resource{"facebook/nllb-200-3.3B"},
            .help = "The model that rewrites the sentence: BART, Pegasus, or NLLB or M2M100 translating into the same "
                    "language.",
            .resource = {.kind = ResourceSpec::Kind::text_model,
                         .check = check_text_model_language,
                         .versions = {text_model_version}}},
           {.name = "beams", .default_value = 50, .help = "The width of the beam search.", .least = 1, .most = 500},
           {.name = "pieces",
            .default_value = 5,
            .help = "The most pieces that a word may have.",
            .least = 1,
            .most = 20},
           {.name = "ahead",
            .default_value = 3,
            .help = "How many of the sentence's next words count in a candidate's score.",
            .most = 20}},
  });
}

}  // namespace lexgrid
