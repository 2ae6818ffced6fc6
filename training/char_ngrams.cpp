#include <algorithm>

#include "core/io/large_file.h"
#include "core/text.h"
#include "lexicon/word_frequencies.h"
#include "strategies/features/scorers/character_ngrams.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

using Counts = std::map<std::string, double>;

Counts count_corpus(const std::filesystem::path& path) {
  std::unordered_map<std::string, double> counts;
  for_each_line(path, [&](std::string_view line, const Location& location) {
    if (line.find('\0') != std::string_view::npos || repair_utf8(line) != line) {
      throw Error(location, "this is not UTF-8 text; save the file as UTF-8");
    }
    const std::string folded = caseless(line);
    for (const std::string_view token : split_into_tokens(folded)) ++counts[std::string(token)];
  });
  return {counts.begin(), counts.end()};
}

class CharNgramsTrainer : public Trainer {
 public:
  CharNgramsTrainer(const Parameters& parameters, Runtime& runtime)
      : corpus_(parameters.path("corpus")),
        frequencies_(parameters.get<Resource>("frequencies")),
        reporter_(runtime.reporter()) {
    if (!corpus_.empty() && !frequencies_.path.empty())
      throw Error("char_ngrams takes 'corpus' or 'frequencies', not both");
  }

  TrainedFile train(std::span<const TrainingSet> /*sets*/) const override {
    Counts words = corpus_.empty() ? WordFrequencies(frequencies_, reporter_).all() : count_corpus(corpus_);
    std::erase_if(words, [](const auto& word) { return std::ranges::none_of(to_code_points(word.first), is_letter); });
    if (words.empty()) throw Error("{} holds no words", (corpus_.empty() ? frequencies_.path : corpus_).string());
    const CharacterNgrams ngrams(words);
    return {.report = {{"distinct words", std::to_string(words.size())}, {"n-grams", std::to_string(ngrams.size())}},
            .model = ngrams.encode()};
  }

 private:
  std::filesystem::path corpus_;
  Resource frequencies_;
  Reporter& reporter_;
};

}  // namespace

Component<Trainer> char_ngrams_trainer() {
  return declare<Trainer, CharNgramsTrainer>({
      .name = "char_ngrams",
      .version = 1,
      .help = "The frequencies of character 1- to 4-grams in running words.",
      .parameters = {{.name = "frequencies",
                      .default_value = Resource{"wordfreq-{language}"},
                      .help = "A wordfreq .msgpack.gz, or lines of a word and its count.",
                      .resource = {.check = check_word_frequencies, .unless = "corpus"}},
                     {"corpus", Resource{},
                      "UTF-8 text to count instead of a frequency list. It may be compressed with gzip."}},
  });
}

}  // namespace lexgrid
