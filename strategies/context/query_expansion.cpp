#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "core/cache/digest.h"
#include "core/cache/memo.h"
#include "core/registry.h"
#include "core/text.h"
#include "lexicon/vectors/neighbours.h"
#include "models/backend_loader.h"
#include "models/masked_model.h"
#include "strategies/context/context_strategy.h"
#include "strategies/context/neighbours_file.h"
#include "strategies/features/scorers/similarity.h"

namespace lexgrid {
namespace {

constexpr std::size_t version = 2;

/// Every token of the sentence, and the target half as many times again. A half goes to the even number, as in the
/// authors' Python.
NeighbourQuery sentence_query(const Instance& instance, const std::string& target) {
  NeighbourQuery query;
  for (const std::string_view token : split(instance.sentence, ' ')) {
    if (!token.empty()) query.emplace_back(token);
  }
  const auto copies = static_cast<std::size_t>(std::nearbyint(static_cast<double>(query.size()) / 2));
  query.insert(query.end(), std::max<std::size_t>(1, copies), target);
  return query;
}

std::string memo_key(const Parameters& parameters) {
  KeyBuilder key("neighbours");
  key.add(version).add(masked_model_version).add(parameters.get<Resource>("vectors").digest);
  return key.add(parameters.get<std::string>("query")).add(parameters.count("words")).finish();
}

class QueryExpansion : public ContextStrategy {
 public:
  QueryExpansion(const Parameters& parameters, Runtime& runtime)
      : parameters_(parameters), runtime_(runtime), found_(runtime, memo_key(parameters), "neighbours") {
    if (parameters.path("neighbours").empty()) return;
    if (!parameters.path("vectors").empty()) throw Error("query_expansion takes 'vectors' or 'neighbours', not both");
    given_.emplace(parameters.path("neighbours"));
  }

  void prepare(std::span<const Instance> instances) override {
    if (!given_) search(instances);
    const auto alone = std::ranges::count_if(instances, [&](const Instance& one) { return neighbours(one).empty(); });
    if (alone > 0) {
      runtime_.reporter().warn(
          fmt::format("query_expansion has no neighbours for {} of {}, which get the sentence alone", alone,
                      counted(instances.size(), "instance")));
    }
  }

  Prompt prompt(const Instance& instance) override {
    const bool in_sentences = parameters_.get<std::int64_t>("variant") == 1;
    std::vector<std::string> context{instance.sentence};
    for (const std::string& word : neighbours(instance)) {
      context.push_back(in_sentences ? fmt::format("{}{}{}", instance.before(), word, instance.after()) : word);
    }
    return masked_sentence(instance, std::move(context));
  }

 private:
  std::vector<std::string> neighbours(const Instance& instance) {
    std::vector<std::string> words;
    if (given_) {
      words = given_->of(instance);
    } else if (const std::string joined = found_.find(instance).value_or(""); !joined.empty()) {
      for (const std::string_view word : split(joined, '\t')) words.emplace_back(word);
    }
    words.resize(std::min(words.size(), parameters_.count("words")));
    for (std::string& word : words) word = lowercase_in(word, instance.language);
    return words;
  }

  /// Empty for a target without a vector, since the neighbours would then be those of the other words.
  NeighbourQuery query_for(const Instance& instance, const WordVectors& vectors) const {
    for (const std::string& target : {instance.target, lowercase_in(instance.target, instance.language)}) {
      if (std::ranges::all_of(vectors.vector_of(target), [](float value) { return value == 0; })) continue;
      const bool by_sentence = parameters_.get<std::string>("query") == "sentence";
      return by_sentence ? sentence_query(instance, target) : NeighbourQuery{target};
    }
    return {};
  }

  void search(std::span<const Instance> instances) {
    std::vector<const Instance*> missing;
    for (const Instance& instance : instances) {
      if (!found_.find(instance)) missing.push_back(&instance);
    }
    if (missing.empty()) return;

    Reporter& reporter = runtime_.reporter();
    reporter.note("loading the vectors of " + parameters_.get<Resource>("vectors").name);
    load_backend().use_threads(runtime_.compute().threads);
    const auto vectors = load_word_vectors(parameters_.path("vectors"), reporter);
    std::vector<NeighbourQuery> queries;
    queries.reserve(missing.size());
    for (const Instance* instance : missing) queries.push_back(query_for(*instance, *vectors));
    const auto nearest = nearest_words(*vectors, queries, parameters_.count("words"), [&](std::size_t rows) {
      reporter.progress("finding neighbours", rows, vectors->size());
    });
    for (std::size_t i = 0; i < missing.size(); ++i) {
      std::vector<std::string> words;
      for (const Neighbour& neighbour : nearest[i]) words.push_back(repair_utf8(vectors->word(neighbour.row)));
      found_.store(*missing[i], fmt::to_string(fmt::join(words, "\t")));
    }
  }

  Parameters parameters_;
  Runtime& runtime_;
  Memo found_;
  std::optional<NeighboursFile> given_;
};

}  // namespace

Component<ContextStrategy> query_expansion_context() {
  ParameterSpec vectors = Similarity::parameter();
  vectors.resource.unless = "neighbours";
  return declare<ContextStrategy, QueryExpansion>({
      .name = "query_expansion",
      .version = version,
      .help = "The sentence, the target's nearest words, then the masked sentence (CENTAL's Query Expansion).",
      .parameters =
          {{.name = "variant",
            .default_value = 2,
            .help = "Variant 1 repeats the sentence around each neighbour. Variant 2 gives the neighbours alone.",
            .least = 1,
            .most = 2},
           {.name = "words", .default_value = 5, .help = "How many neighbours to show.", .least = 1, .most = 100},
           {"query",
            std::string("sentence"),
            "Whether the neighbours are those of the target in its sentence, or of the target alone.",
            {"sentence", "target"}},
           vectors,
           {.name = "neighbours",
            .default_value = Resource{},
            .help = "Rows of a sentence, its target, and its neighbours, to use instead of vectors.",
            .resource = {.check = [](const auto& path,
                                     const auto& /*language*/) { const NeighboursFile file(path); }}}},
  });
}

}  // namespace lexgrid
