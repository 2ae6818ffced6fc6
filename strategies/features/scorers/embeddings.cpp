#include "strategies/features/scorers/embeddings.h"

#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "core/cache/digest.h"
#include "core/text.h"
#include "models/checkpoints/encoder_config.h"
#include "models/model_folder.h"
#include "strategies/context/prompt_template.h"
#include "strategies/features/scorers/loading.h"

namespace lexgrid {
namespace {

constexpr std::size_t embeddings_version = 1;
/// The words that are shown on either side. In a whole sentence one word would count for little, at several times the
/// cost.
constexpr std::size_t reach = 4;

double dot(std::span<const float> first, std::span<const float> second) {
  return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
}

std::string embeddings_key(std::string_view kind, const Resource& model) {
  return KeyBuilder(kind).add(embeddings_version).add(masked_model_version).add(model.digest).finish();
}

std::vector<float> unit_mean(std::span<const float> rows, std::size_t width) {
  std::vector<float> mean(width);
  for (; !rows.empty(); rows = rows.subspan(width))
    std::ranges::transform(mean, rows.first(width), mean.begin(), std::plus());
  const auto length = static_cast<float>(std::max(1e-12, std::sqrt(dot(mean, mean))));
  for (float& value : mean) value /= length;
  return mean;
}

}  // namespace

ParameterSpec Embeddings::parameter() {
  return encoder_parameter("embedder", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
                           "A sentence encoder.", embeddings_version);
}

Embeddings& Embeddings::shared(const Parameters& parameters, Runtime& runtime) {
  const auto& model = parameters.get<Resource>("embedder");
  return runtime.shared<Embeddings>("embeddings " + model.digest, model, runtime);
}

Embeddings::Embeddings(Resource model, Runtime& runtime)
    : model_(std::move(model)),
      runtime_(runtime),
      in_context_(runtime, embeddings_key("in context", model_), "sentence similarity"),
      mean_cosines_(runtime, embeddings_key("mean cosines", model_), "word similarity") {}

const WordEncoder& Embeddings::encoder() {
  if (!encoder_) {
    const auto last = static_cast<std::size_t>(read_encoder_config(model_.path / config_file).layers);
    encoder_.emplace(runtime_, model_, last, last);
  }
  return *encoder_;
}

std::vector<std::span<const float>> Embeddings::alone(std::span<const std::string> words) {
  std::vector<WordInContext> fresh;
  for (const std::string& word : words) {
    if (!alone_.contains(word)) fresh.push_back({.word = word});
  }
  if (!fresh.empty()) {
    const WordEncoder& model = encoder();
    auto text = fresh.begin();
    model.encode_texts(
        fresh, [&](const auto& states) { alone_.emplace((text++)->word, unit_mean(states.tokens, model.width())); });
  }
  std::vector<std::span<const float>> vectors(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) vectors[i] = alone_.at(words[i]);
  return vectors;
}

std::vector<double> Embeddings::mean_cosines(const Instance& instance, std::span<const std::string> words,
                                             std::span<const std::string> others) {
  // An answer is cached under the word, after a digest of the others.
  KeyBuilder of_others("others");
  for (const std::string& other : others) of_others.add(other);
  const std::string prefix = of_others.finish().substr(0, 16);
  std::vector<std::string> entries;
  for (const std::string& word : words) entries.push_back(prefix + word);
  return mean_cosines_.numbers(instance, entries, [&](std::span<const std::string> fresh) {
    std::vector<std::string> all(others.begin(), others.end());
    for (const std::string& entry : fresh) all.push_back(entry.substr(prefix.size()));
    const auto vectors = alone(all);
    std::vector<double> means(fresh.size());
    for (std::size_t i = 0; i < means.size(); ++i) {
      for (const auto& other : std::span(vectors).first(others.size()))
        means[i] += dot(vectors[others.size() + i], other) / static_cast<double>(others.size());
    }
    return means;
  });
}

std::vector<Embeddings::InContext> Embeddings::in_context(const Instance& instance,
                                                          std::span<const std::string> words) {
  const auto compute = [&](std::span<const std::string> fresh) {
    const Instance shown = within_window(instance, reach);
    const std::string target = shown.spelling();
    std::vector<WordInContext> texts = in_place_of_target(shown, fresh);
    texts.insert(texts.begin(), {shown.before(), target, shown.after()});
    std::vector<std::pair<std::vector<float>, std::vector<float>>> means;
    const WordEncoder& model = encoder();
    model.encode_texts(texts, [&](const auto& states) {
      means.emplace_back(unit_mean(states.tokens, model.width()), unit_mean(states.word, model.width()));
    });
    std::vector<std::string> answers;
    for (const auto& [text, word] : std::span(means).subspan(1))
      answers.push_back(fmt::format("{:.6f} {:.6f}", dot(text, means[0].first), dot(word, means[0].second)));
    return answers;
  };
  std::vector<InContext> cosines;
  for (const std::string& answer : in_context_.answers(instance, words, compute)) {
    const auto numbers = split(answer, ' ');
    cosines.push_back(
        {parse_number<double>(numbers.front()).value_or(NAN), parse_number<double>(numbers.back()).value_or(NAN)});
  }
  return cosines;
}

}  // namespace lexgrid
