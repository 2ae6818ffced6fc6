#include "tests/support/workbench.h"

#include "core/cache/digest.h"
#include "core/text.h"
#include "core/word_tag.h"
#include "tests/support/fixtures.h"
#include "training/trainers.h"

namespace lexgrid::test {

Resource resource_at(const fs::path& path) {
  return {path.string(), path, nullptr, sha256(path.string())};
}

std::string rankings_by_length(unsigned seed, std::size_t count) {
  Random random(seed);
  std::string text;
  for (std::size_t line = 1; line <= count; ++line) {
    text += fmt::format("Sentence {} rankings:", line);
    for (std::size_t length = 2 + random.below(3); length < 14; length += 3 + random.below(2)) {
      std::string word;
      while (word.size() < length) word += static_cast<char>('a' + random.below(26));
      text += " {" + word + '}';
    }
    text += '\n';
  }
  return text;
}

std::string treebank_of(const std::vector<std::string>& sentences, std::size_t repeats) {
  std::string text;
  for (std::size_t i = 0; i < sentences.size() * repeats; ++i) {
    std::size_t number = 0;
    for (const std::string_view token : split_at_spaces(sentences[i % sentences.size()])) {
      const auto parts = split(token, '/');
      const WordTag tag = WordTag::from_text(parts.at(1));
      text += fmt::format("{}\t{}\t_\t{}\t_\t{}\t_\t_\t_\t_\n", ++number, parts[0], tag.part_of_speech,
                          tag.features.empty() ? "_" : tag.features);
    }
    text += '\n';
  }
  return text;
}

Resource Workbench::train(const std::string& kind, const Settings& settings) {
  TrainedFile file = make(trainers().at(kind), settings)->train({});
  file.kind = kind;
  file.language = "en";
  const fs::path place = path() / fmt::format("{}-{}", kind, ++trained_);
  file.write(place);
  return resource_at(place);
}

Parameters Workbench::parameters_of(const ComponentInfo& component, const Settings& settings) {
  Parameters parameters(component.parameters);
  for (const auto& [name, value] : settings) {
    if (std::ranges::count(parameters.names(), name) > 0) parameters.set(name, value);
  }
  return parameters;
}

Settings feature_resources(Workbench& bench) {
  std::vector<std::string> sentences;
  for (const char* word : {"vast/ADJ|Degree=Pos", "x-ray/ADJ|Degree=Pos", "Big/ADJ|Degree=Pos", "wider/ADJ|Degree=Cmp",
                           "está/AUX", "a/DET", "2nd/NUM", ",/PUNCT", "බුදු/X", "ness/X"}) {
    sentences.push_back(fmt::format("A/DET {} hall/NOUN ./PUNCT", word));
  }
  std::string levels;
  for (int copy = 0; copy < 20; ++copy) {
    for (const char* word : {"Big", "a", ",", "large"}) levels += fmt::format("{0}\tThe {0} hall.\tA1\n", word);
    for (const char* word : {"x-ray", "wider", "está", "2nd", "බුදු", "ness"})
      levels += fmt::format("{0}\tA {0} hall.\tC1\n", word);
  }
  const Resource encoder = resource_at(tiny_model("bert"));
  return {{"encoder", encoder},
          {"tagger", bench.train("tagger", {{"treebank", bench.file("treebank", treebank_of(sentences, 100))},
                                            {"encoder", encoder}})},
          {"dictionary", bench.file("dictionary", "wide,.A\nwider,wide.A:C\nness,vast.N:s\n")},
          {"thesaurus", bench.file("thesaurus", "UTF-8\nvast|1\n-|big|wide (antonym)\n")},
          {"cefr_encoder", encoder},
          {"cefr",
           bench.train("cefr", {{"examples", bench.file("levels", levels)}, {"encoder", encoder}, {"held_out", 0.0}})},
          {"meaning_model", encoder},
          {"meaning_layer", 2},
          {"loss_model", encoder},
          {"list", bench.file("list", "large 9\nBig 5\nbig 5\nhuge 2\n")},
          {"vectors", bench.file("vectors", "vast 1 0\nhuge 9 1\nlarge 2 1\nbig 1 1\nwider 0 1\n")}};
}

}  // namespace lexgrid::test
