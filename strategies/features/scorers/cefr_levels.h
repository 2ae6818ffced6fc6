#pragma once

#include "core/cache/memo.h"
#include "core/parameters.h"

namespace lexgrid {

/// What `lexgrid train cefr` makes.
struct CefrClassifier {
  /// The digest of the model whose states it reads, and that model's name for messages.
  std::string encoder_digest;
  std::string encoder_name;
  /// It reads the mean of this many layers, from the first.
  std::size_t layers = 0;
  /// A saved SupportVectorClassifier.
  std::string machine;

  std::string encode() const;
  static CefrClassifier decode(std::string_view bytes);
};

/// How hard a word is in its sentence. Levels are cached, and the encoder loads only for one that is not.
class CefrLevels {
 public:
  /// Declares the parameters `cefr` and `cefr_encoder`.
  static std::vector<ParameterSpec> parameters();
  /// Declares `max_level`, for a component that keeps what a reader knows.
  static ParameterSpec max_level_parameter(const std::string& default_level);
  /// Throws where the classifier was trained on another encoder.
  static CefrLevels& shared(const Parameters& parameters, Runtime& runtime);

  CefrLevels(const Parameters& parameters, Runtime& runtime);

  /// The level of each word or phrase in the target's place, from 1 for A1 to 6 for C2.
  std::vector<double> levels(const Instance& instance, std::span<const std::string> words);

 private:
  Resource encoder_;
  Runtime& runtime_;
  CefrClassifier classifier_;
  std::string key_;
  Memo known_;
};

inline constexpr const char* default_cefr_encoder = "google-bert/bert-base-uncased";

}  // namespace lexgrid
