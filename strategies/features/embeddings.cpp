#include "strategies/features/embeddings.h"

#include <cmath>
#include <numeric>

#include "core/cache/digest.h"
#include "core/text.h"
#include "models/checkpoints/encoder_config.h"
#include "models/model_folder.h"
#include "strategies/features/loading.h"

namespace lexgrid {
namespace {

constexpr std::size_t embeddings_version = 1;
/// The words that are shown on either side. In a whole sentence one word would count for little, at several times the
/// cost.
constexpr std::size_t reach = 4;

std::vector<float> unit_mean(std::span<const float> rows, std::size_t width) {
  std::vector<float> mean(width);
  for (; !rows.empty(); rows = rows.subspan(width))
    std::ranges::transform(mean, rows.first(width), mean.begin(), std::plus());
  const auto length = static_cast<float>(std::max(1e-12, std::sqrt(dot(mean, mean))));
  for (float& value : mean) value /= length;
  return mean;
}

WordInContext window_of(const Instance& instance) {
  std::string_view before = instance.before();
  std::string_view after = instance.after();
  if (const auto words = split_at_spaces(before); words.size() > reach)
    before = {words[words.size() - reach].begin(), before.end()};
  if (const auto words = split_at_spaces(after); words.size() > reach) after = {after.begin(), words[reach - 1].end()};
  return {before, {}, after};
}

}  // namespace

double dot(std::span<const float> first, std::span<const float> second) {
  return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
}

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
      in_context_(
          runtime,
          KeyBuilder("in context").add(embeddings_version).add(masked_model_version).add(model_.digest).finish(),
          "sentence similarity") {}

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
    const Stage stage(runtime_.reporter(), "word similarity");
    auto text = fresh.begin();
    model.encode_texts(
        fresh, [&](const auto& states) { alone_.emplace((text++)->word, unit_mean(states.tokens, model.width())); });
  }
  std::vector<std::span<const float>> vectors(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) vectors[i] = alone_.at(words[i]);
  return vectors;
}

std::vector<Embeddings::InContext> Embeddings::in_context(const Instance& instance,
                                                          std::span<const std::string> words) {
  const auto compute = [&](std::span<const std::string> fresh) {
    const std::string target = instance.spelling();
    std::vector<WordInContext> texts(fresh.size() + 1, window_of(instance));
    for (std::size_t i = 0; i < texts.size(); ++i) texts[i].word = i == 0 ? target : fresh[i - 1];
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
