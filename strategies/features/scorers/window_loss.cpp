#include "strategies/features/scorers/window_loss.h"

#include <fmt/format.h>

#include "core/cache/digest.h"
#include "core/text.h"
#include "models/masked_model.h"
#include "strategies/features/scorers/loading.h"

namespace lexgrid {
namespace {

constexpr std::size_t loss_version = 1;
constexpr std::size_t loss_reach = 5;

/// The text on either side of the target that the window holds.
std::pair<std::string_view, std::string_view> loss_window(const Instance& instance) {
  const std::string_view before = instance.before();
  const std::string_view after = instance.after();
  const auto left = split_into_tokens(before);
  const auto right = split_into_tokens(after);
  const std::size_t on_left = std::min(left.size(), 2 * loss_reach - std::min(right.size(), loss_reach));
  const std::size_t on_right = std::min(right.size(), 2 * loss_reach - on_left);
  return {on_left == 0 ? "" : std::string_view(left[left.size() - on_left].begin(), before.end()),
          on_right == 0 ? "" : std::string_view(after.begin(), right[on_right - 1].end())};
}

}  // namespace

ParameterSpec WindowLoss::parameter() {
  return encoder_parameter("loss_model", "google-bert/bert-large-uncased-whole-word-masking",
                           "The masked model that judges a word among its neighbours.", loss_version);
}

WindowLoss& WindowLoss::shared(const Parameters& parameters, Runtime& runtime) {
  const auto& model = parameters.get<Resource>("loss_model");
  return runtime.shared<WindowLoss>("window loss " + model.digest, model, runtime);
}

WindowLoss::WindowLoss(Resource model, Runtime& runtime)
    : model_(std::move(model)),
      runtime_(runtime),
      known_(runtime, KeyBuilder("losses").add(loss_version).add(masked_model_version).add(model_.digest).finish(),
             "window losses") {}

std::vector<double> WindowLoss::losses(const Instance& instance, std::span<const std::string> words) {
  return known_.numbers(instance, words, [&](std::span<const std::string> fresh) {
    const auto [before, after] = loss_window(instance);
    std::vector<std::string> windows;
    for (const std::string& word : fresh) windows.push_back(fmt::format("{}{}{}", before, word, after));
    return MaskedModel(runtime_, model_).mean_losses(windows);
  });
}

}  // namespace lexgrid
