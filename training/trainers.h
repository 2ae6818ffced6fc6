#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/registry.h"
#include "datasets/dataset.h"
#include "models/trained_file.h"
#include "strategies/system.h"

namespace lexgrid {

/// A dataset with gold, and the system that a ranker is being trained for, ready to work in its language.
struct TrainingSet {
  std::string name;
  const Dataset& data;
  /// Whether its language is the one that the ranker will be used in.
  bool in_own_language = false;
  /// The rows that must not be learnt from, because a held-out dataset has their sentences.
  std::set<std::size_t> dropped_rows;
  System system;
  /// What the system's generators proposed for it.
  std::vector<const Generation*> generations;
};

/// Makes a file for a strategy to load. Trainers alone read labels: those of the files that their parameters name, or
/// of their training sets.
class Trainer {
 public:
  virtual ~Trainer() = default;

  /// Only a ranker's trainer gets any sets. The caller fills in the file's kind and language.
  virtual TrainedFile train(std::span<const TrainingSet> sets) const = 0;
};

const Registry<Trainer>& trainers();

/// Throws where the parameter `held_out` names the same contents as `training`.
void refuse_training_on_held_out(const Parameters& parameters, const std::string& training);

/// Such as "71.3% of 2400".
inline std::string format_share(std::size_t right, std::size_t all) {
  return all == 0 ? "none to count"
                  : fmt::format("{:.2f}% of {}", 100.0 * static_cast<double>(right) / static_cast<double>(all), all);
}

inline ParameterSpec seed_parameter(std::string help) {
  return {.name = "seed", .default_value = 1, .help = std::move(help)};
}

}  // namespace lexgrid
