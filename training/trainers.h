#pragma once

#include "core/registry.h"
#include "models/trained_file.h"

namespace lexgrid {

/// Makes a file for a strategy to load. It alone reads labels, and only from the files that its parameters name.
class Trainer {
 public:
  virtual ~Trainer() = default;

  /// The caller fills in the kind and the language.
  virtual TrainedFile train() const = 0;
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
