#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/candidate.h"
#include "core/instance.h"
#include "core/parameters.h"
#include "core/runtime.h"
#include "strategies/features/pool/feature_table.h"

namespace lexgrid {

/// The words of an instance's lists, each once and without the target.
struct Pool {
  Pool(const Instance& of, std::span<const CandidateList> generated);

  const Instance& instance;
  std::span<const CandidateList> lists;
  CandidateList candidates;
  std::vector<std::string> words;
  /// How much the generators together make of each word. They add up to 1.
  std::vector<double> shares;
  /// The places of the words with the highest shares.
  std::vector<std::size_t> leaders;
};

/// Features that an ablation leaves out together.
struct FeatureGroup {
  using Add = std::function<void(const Pool& pool, FeatureTable& table)>;

  std::string name;
  /// A resource that several groups need is fetched if any of them is in use.
  std::vector<ParameterSpec> parameters;
  Add (*make)(const Parameters& parameters, Runtime& runtime) = nullptr;
};

FeatureGroup generator_features();
FeatureGroup frequency_features();
FeatureGroup spelling_features();
FeatureGroup form_features();
FeatureGroup thesaurus_features();
FeatureGroup word_similarity_features();
FeatureGroup sentence_similarity_features();
FeatureGroup vector_features();
FeatureGroup grammar_features();
FeatureGroup meaning_features();
FeatureGroup level_features();

}  // namespace lexgrid
