#include "training/trainers.h"

#include <fmt/ranges.h>

#include "core/cache/digest.h"
#include "tests/support/fixtures.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

// Where a report must change, raise the trainer's version: users' caches would otherwise keep what the old one trained.
TEST(Trainers, KeepTheOutputOfTheirVersion) {
  REQUIRE_PYTHON();
  Workbench bench;
  const Resource corpus = bench.file("corpus", rankings_by_length(1, 100));
  std::string levels;
  for (const Instance& instance : sample_dataset().instances) {
    levels += fmt::format("{}\t{}\t{}\n", instance.target, instance.sentence, instance.target.size() > 8 ? "C1" : "A1");
  }
  const std::string treebank =
      treebank_of({"A/DET vast/ADJ|Degree=Pos hall/NOUN|Number=Sing", "Halls/NOUN|Number=Plur echo/VERB"}, 50);
  const Resource encoder = resource_at(tiny_model("bert"));
  const std::map<std::string, Settings> settings{
      {"char_ngrams", {{"corpus", corpus}}},
      {"pairwise_classifier",
       {{"rankings", bench.file("rankings", rankings_by_length(2, 40))},
        {"ngrams", bench.train("char_ngrams", {{"corpus", corpus}})}}},
      {"tagger",
       {{"treebank", bench.file("treebank", treebank)},
        {"encoder", encoder},
        {"held_out", bench.file("held-out", treebank_of({"A/DET hall/NOUN|Number=Sing echoes/VERB"}))}}},
      {"cefr", {{"examples", bench.file("levels", levels)}, {"encoder", encoder}}}};

  std::map<std::string, std::string> pins;
  for (const Component<Trainer>& trainer : trainers().components) {
    if (trainer.name == "learned") continue;  // It needs a system, and is tested through the program.
    const TrainedFile file = bench.make(trainer, settings.at(trainer.name))->train({});
    std::string& pin = pins[fmt::format("{} {}", trainer.name, trainer.version)];
    for (const std::vector<std::string>& line : file.report)
      pin += line.back().substr(0, line.back().find(" of /")) + "; ";
    // Counts alone, which no processor rounds otherwise.
    if (trainer.name == "char_ngrams") pin += sha256(file.model).substr(0, 8);
  }
  EXPECT_EQ(pins, (std::map<std::string, std::string>{
                      {"char_ngrams 1", "358; 5445; 0f99ac46"},
                      {"pairwise_classifier 3",
                       "132 pairs, from 32 groups of rankings; 100.00% of 264; depth 3, 50 trees, eta 0.1; "
                       "100.00% of 72; 100.00% of 72; "},
                      {"tagger 1", "250 words, with 5 distinct tags; 66.67% of 3; 50.00% of 2; "},
                      {"cefr 2", "23 examples; 57.14% of 7; 57.14% of 7; "}}));
}

}  // namespace
}  // namespace lexgrid::test
