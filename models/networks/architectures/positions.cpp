#include "models/networks/architectures/positions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lexgrid {
namespace {

// No model is near these, and a configuration beyond them must not make a plan slow.
constexpr std::int64_t most_layers = 1000;
constexpr std::int64_t widest_head = 4096;

/// One object of rotary parameters. Each scaling slows down some of the rates by a factor.
class RotaryScaling {
 public:
  RotaryScaling(const ConfigFile& file, const std::string& key, double theta, std::int64_t width)
      : file_(file),
        prefix_(key + '.'),
        type_(file.text(prefix_ + "rope_type", file.text(prefix_ + "type", "default"))),
        theta_(number("rope_theta", theta)),
        width_(static_cast<double>(width)) {
    if (number("partial_rotary_factor", file.number_or("partial_rotary_factor", 1)) != 1)
      throw ConfigError("rotary positions on a part of each head are not supported");
  }

  float rate(std::int64_t pair) const {
    const double plain = std::pow(theta_, -2 * static_cast<double>(pair) / width_);
    const double slowed = std::clamp(share_slowed(pair, plain), 0.0, 1.0);
    const double scaled = slowed == 0 ? plain : std::lerp(plain, plain / factor(), slowed);
    if (std::isnan(scaled) || scaled <= 0 || scaled > 1e9)
      throw ConfigError("its rotary parameters describe no positions");
    return static_cast<float>(scaled);
  }

  double scale() const {
    if (type_ != "yarn") return 1;
    const auto growth = [&](double weight) { return 1 + 0.1 * weight * std::log(std::max(1.0, factor())); };
    const bool is_ratio = number("mscale", 0) != 0 && number("mscale_all_dim", 0) != 0;
    return number("attention_factor",
                  is_ratio ? growth(number("mscale", 0)) / growth(number("mscale_all_dim", 0)) : growth(1));
  }

 private:
  double number(const std::string& key, double fallback) const { return file_.number_or(prefix_ + key, fallback); }

  double trained_length() const {
    const std::string key = "original_max_position_embeddings";
    if (file_.has(key)) return file_.number(key);
    return file_.number(file_.has(prefix_ + key) ? prefix_ + key : "max_position_embeddings");
  }

  double factor() const {
    if (type_ != "yarn" || file_.has(prefix_ + "factor")) return file_.number(prefix_ + "factor");
    return file_.number("max_position_embeddings") / trained_length();
  }

  /// At most 0 for a pair that keeps its rate, and at least 1 for one that is slowed by the whole factor.
  double share_slowed(std::int64_t pair, double plain_rate) const {
    // Dynamic scaling begins only beyond max_position_embeddings, which no prompt passes.
    if (type_ == "default" || type_ == "dynamic") return 0;
    if (type_ == "linear") return 1;
    if (type_ == "yarn") return share_by_yarn(static_cast<double>(pair));
    if (type_ != "llama3")
      throw ConfigError("the rotary scaling '" + type_ + "' is not supported; linear, dynamic, yarn and llama3 are");
    const double turns = trained_length() * plain_rate / (2 * std::numbers::pi);
    const double many = file_.number(prefix_ + "high_freq_factor");
    return (many - turns) / (many - file_.number(prefix_ + "low_freq_factor"));
  }

  double share_by_yarn(double pair) const {
    const auto pair_that_turns = [&](double times) {
      return width_ / 2 * std::log(trained_length() / (2 * std::numbers::pi * times)) / std::log(theta_);
    };
    const double fast = pair_that_turns(number("beta_fast", 32));
    const double slow = pair_that_turns(number("beta_slow", 1));
    const bool whole = file_.flag(prefix_ + "truncate", true);
    const double first = std::max(whole ? std::floor(fast) : fast, 0.0);
    const double last = std::min(whole ? std::ceil(slow) : slow, width_ - 1);
    return (pair - first) / (last == first ? 0.001 : last - first);
  }

  const ConfigFile& file_;
  std::string prefix_;
  std::string type_;
  double theta_;
  double width_;
};

}  // namespace

RotaryConfig rotary_config(const ConfigFile& file, const std::string& parameters, double theta,
                           const TransformerConfig& sizes) {
  const std::int64_t width = sizes.heads < 1 ? 0 : sizes.head_width();
  if (width < 2 || width > widest_head || width % 2 != 0)
    throw ConfigError("rotary positions need heads of an even width, of at most " + std::to_string(widest_head));
  const RotaryScaling scaling(file, file.has("rope_scaling") ? "rope_scaling" : parameters, theta, width);
  RotaryConfig config{.scale = scaling.scale()};
  for (std::int64_t pair = 0; pair < width / 2; ++pair) config.rates.push_back(scaling.rate(pair));
  return config;
}

std::vector<bool> sliding_layers(const ConfigFile& file, std::int64_t layers,
                                 const std::function<bool(std::int64_t layer)>& usually) {
  if (layers > most_layers) throw ConfigError("a model may have " + std::to_string(most_layers) + " layers at most");
  std::vector<bool> sliding;
  for (std::int64_t layer = 0; layer < layers; ++layer) {
    if (!file.has("layer_types")) {
      sliding.push_back(usually(layer));
      continue;
    }
    const std::string type = file.text("layer_types." + std::to_string(layer));
    if (type != "sliding_attention" && type != "full_attention")
      throw ConfigError("layers of the type '" + type + "' are not supported");
    sliding.push_back(type == "sliding_attention");
  }
  return sliding;
}

}  // namespace lexgrid
