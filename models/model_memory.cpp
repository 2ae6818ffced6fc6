#include "models/model_memory.h"

#include <algorithm>
#include <vector>

#include <fmt/ranges.h>

#include "core/error.h"

namespace lexgrid {
namespace {

double weights_in_layer(const TransformerConfig& config) {
  const double attention = 2 * static_cast<double>(config.query_width()) + 2 * static_cast<double>(config.key_width());
  const double feed_forward =
      (config.names.feed_forward.gate.empty() ? 2 : 3) * static_cast<double>(config.inner_width);
  return static_cast<double>(config.width) *
         ((config.names.cross_attention.query.empty() ? 1 : 2) * attention + feed_forward);
}

double weights_in_embeddings(std::int64_t vocabulary, std::int64_t width, bool tied) {
  return (tied ? 1 : 2) * static_cast<double>(vocabulary) * static_cast<double>(width);
}

}  // namespace

double WeightCounts::bytes_in(const std::string& precision) const {
  // int8 keeps two more bytes of each weight, by which it multiplies outlying inputs.
  const double each = precision == "int8" ? 3 : precision.ends_with("16") ? 2 : 4;
  return each * in_layers + 4 * others;
}

WeightCounts weights_of(const EncoderConfig& config, std::size_t had, std::size_t wanted) {
  const auto layers = [&](std::size_t count) {
    return static_cast<double>(std::min<std::size_t>(count, config.layers));
  };
  return {weights_in_layer(config) * (layers(std::max(had, wanted)) - layers(had)),
          had == 0 ? weights_in_embeddings(config.vocabulary, config.width, config.tied) : 0};
}

WeightCounts weights_of(const TextConfig& config) {
  const auto in_stack = [](const TransformerConfig& stack) {
    return weights_in_layer(stack) * static_cast<double>(stack.layers);
  };
  return {in_stack(config.decoder) + (config.encoder ? in_stack(*config.encoder) : 0),
          weights_in_embeddings(config.vocabulary, config.decoder.width, config.output_matrix.empty())};
}

double bytes_to_run(const WeightCounts& weights, const std::string& precision) {
  return weights.bytes_in(precision) + std::min(weights.bytes_in("fp32") / 4, 3e8);
}

void require_room(const std::string& model, const WeightCounts& weights, const Processor& processor,
                  std::uint64_t free_bytes, std::span<const std::string> precisions) {
  const auto free = static_cast<double>(free_bytes);
  if (bytes_to_run(weights, processor.precision) <= free) return;
  std::vector<std::string> fitting;
  for (const std::string& precision : precisions) {
    if (const double bytes = bytes_to_run(weights, precision); bytes <= free)
      fitting.push_back(fmt::format("'precision: {}' ({:.1f} GB)", precision, bytes / 1e9));
  }
  throw Error("{} needs {:.1f} GB in {}, and {} has {:.1f} GB free; {}", model,
              bytes_to_run(weights, processor.precision) / 1e9, processor.precision, processor.device, free / 1e9,
              fitting.empty() ? "no precision would fit, so take a smaller model, or one behind a server with 'chat'"
                              : fmt::format("it would fit with {}", fmt::join(fitting, " or ")));
}

}  // namespace lexgrid
