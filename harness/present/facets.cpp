#include "harness/present/facets.h"

#include <algorithm>

#include "core/text.h"
#include "harness/plan/inputs.h"
#include "lexicon/dela.h"
#include "lexicon/word_frequencies.h"

namespace lexgrid {
namespace {

/// DELA's names for the classes of the facet but its last.
constexpr std::array categories{"N", "V", "A", "ADV"};
using Readings = std::array<bool, categories.size()>;

std::shared_ptr<const Input> locate(ParameterSpec spec, const char* option, const std::string& stem,
                                    const std::string& file, const std::string& language, Reporter& reporter) {
  spec.resource.advice = fmt::format("so name a file with --{}", option);
  Inputs inputs({}, reporter);
  auto input =
      inputs.checked(inputs.resource({file.empty() ? stem + language : file}, spec, file.empty() ? language : ""),
                     spec.resource, "a breakdown's list", language);
  if (input->state != Input::State::ready) throw Error("cannot use {}: {}", input->description, input->problem);
  return input;
}

std::string describe(const Input& input) {
  return fmt::format("{} ({})", std::filesystem::path(input.name).filename().string(), input.digest.substr(0, 8));
}

Readings readings_of(const Dela& dela, const std::string& word) {
  Readings readings{};
  for (const DelaEntry& entry : dela.entries(lowercase(word))) {
    const auto* found = std::ranges::find(categories, entry.category);
    if (found != categories.end()) readings.at(found - categories.begin()) = true;
  }
  return readings;
}

std::size_t part_of_speech(const Dela& dela, const std::string& target, const Gold& gold) {
  const Readings own = readings_of(dela, target);
  const bool is_listed = std::ranges::any_of(own, std::identity());
  std::array<double, categories.size()> support{};
  // Enough for a reading of the target to beat none.
  std::ranges::transform(own, support.begin(), [](bool has) { return has ? 1e-6 : 0; });
  for (const auto& [word, votes] : gold.words()) {
    const Readings readings = readings_of(dela, word);
    for (std::size_t i = 0; i < categories.size(); ++i) {
      if (readings.at(i) && (own.at(i) || !is_listed)) support.at(i) += static_cast<double>(votes);
    }
  }
  const auto* most = std::ranges::max_element(support);
  return *most > 0 ? static_cast<std::size_t>(most - support.begin()) : categories.size();
}

}  // namespace

Facet frequency_facet(const Dataset& dataset, const std::string& file, Reporter& reporter) {
  const auto list = locate(WordFrequencies::parameter(), "frequencies", "wordfreq-", file,
                           dataset.instances.front().language, reporter);
  const WordFrequencies frequencies({.path = list->path, .language = dataset.instances.front().language}, reporter);
  std::vector<double> zipfs;
  zipfs.reserve(dataset.instances.size());
  for (const Instance& instance : dataset.instances) zipfs.push_back(frequencies.zipf(instance.target));
  constexpr std::array edges{3.0, 3.5, 4.0, 4.5};
  return facet_by_edges(
      "frequency",
      fmt::format("Frequency is the target's Zipf value in {}: 3 is once in a million words.", describe(*list)), zipfs,
      edges);
}

Facet part_of_speech_facet(const Dataset& dataset, const std::string& file, Reporter& reporter) {
  Facet facet{"part of speech",
              "The part of speech is the dataset's own.",
              {"noun", "verb", "adjective", "adverb", "other or unknown"}};
  if (!dataset.items.empty() && file.empty()) {
    for (const SubstitutionItem& item : dataset.items)
      facet.places.push_back(std::string_view("nvar").find(static_cast<char>(item.pos)));
    return facet;
  }
  const auto dictionary = locate(dictionary_parameter(check_dela_words), "dictionary", "dela-", file,
                                 dataset.instances.front().language, reporter);
  const auto dela = load_dela(dictionary->path);
  facet.note = fmt::format("The part of speech is the target's reading in {} that the most gold votes share.",
                           describe(*dictionary));
  for (std::size_t i = 0; i < dataset.instances.size(); ++i) {
    facet.places.push_back(part_of_speech(*dela, dataset.instances[i].target, dataset.gold.at(i)));
  }
  return facet;
}

}  // namespace lexgrid
