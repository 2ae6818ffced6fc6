#include "models/model_store.h"

#include <algorithm>

#include <malloc.h>

#include "core/error.h"
#include "models/backend_loader.h"
#include "models/checkpoints/encoder_config.h"
#include "models/checkpoints/text_config.h"
#include "models/model_folder.h"

namespace lexgrid {
namespace {

/// Also sets the number of threads, which loading a network uses too.
Processor processor_for(const ComputeOptions& options) {
  load_backend().use_threads(options.threads);
  return {options.device, options.precision};
}

}  // namespace

void require_own_tokens(const LoadedTextModel& model, std::span<const TokenId> ids) {
  if (std::ranges::all_of(ids, [&](TokenId id) { return id >= 0 && id < model.config.vocabulary; })) return;
  throw Error("the tokenizer gives ids outside the model's {} tokens, so it belongs to another model",
              model.config.vocabulary);
}

ModelStore::Key ModelStore::key_of(const Runtime& runtime, const Resource& resource) {
  // A resource from outside a plan has no digest, and must not be taken for another such.
  return {resource.digest.empty() ? resource.path.string() : resource.digest, runtime.compute().device,
          runtime.compute().precision};
}

std::shared_ptr<LoadedMaskedModel> ModelStore::masked_model(const Runtime& runtime, const Resource& resource,
                                                            EncoderParts parts) {
  auto& stored = masked_models_[key_of(runtime, resource)];
  if (stored && stored->parts.layers >= parts.layers && (stored->parts.head || !parts.head)) return stored;

  const Stage stage(runtime.reporter(), "loading " + resource.name);
  // The model leaves the store until its files are known to be sound.
  auto model = std::move(stored);
  if (!model) {
    runtime.reporter().note("loading model " + resource.name);
    model = std::make_shared<LoadedMaskedModel>(
        LoadedMaskedModel{.config = read_encoder_config(resource.path / config_file),
                          .tokenizer = load_tokenizer(resource.path),
                          .parts = parts,
                          .budget = TokenBudget(runtime.compute().batch_tokens)});
  }
  make_room(runtime, resource, weights_of(model->config, model->network ? model->parts.layers : 0, parts.layers));
  const auto checkpoint = open_checkpoint(resource.path);
  if (!model->network)
    model->network = load_backend().load_encoder(model->config, *checkpoint, processor_for(runtime.compute()));
  model->parts = {std::max(model->parts.layers, parts.layers), model->parts.head || parts.head};
  model->network->load(*checkpoint, model->parts);
  // Hours may have passed since the plan digested these files, and its keys must not describe other weights.
  resource.require_unchanged();
  stored = model;
  return model;
}

std::shared_ptr<LoadedTextModel> ModelStore::text_model(const Runtime& runtime, const Resource& resource) {
  auto& stored = text_models_[key_of(runtime, resource)];
  if (stored) return stored;

  const Stage stage(runtime.reporter(), "loading " + resource.name);
  runtime.reporter().note("loading model " + resource.name);
  const TextConfig config = read_text_config(resource.path / config_file);
  make_room(runtime, resource, weights_of(config));
  TextTokenizer tokenizer = load_text_tokenizer(resource.path);
  WordTokens word_tokens(tokenizer, config.vocabulary);
  auto model =
      std::make_shared<LoadedTextModel>(config, config.encoder ? read_beam_settings(resource.path) : BeamSettings(),
                                        std::move(tokenizer), std::move(word_tokens));
  model->network = load_backend().load_text_network(model->config, *open_checkpoint(resource.path),
                                                    processor_for(runtime.compute()));
  resource.require_unchanged();
  stored = model;
  return model;
}

void ModelStore::make_room(const Runtime& runtime, const Resource& resource, const WeightCounts& weights) {
  const Processor processor = processor_for(runtime.compute());
  const Backend& backend = load_backend();
  if (bytes_to_run(weights, processor.precision) <= static_cast<double>(backend.free_memory(processor.device))) return;
  const Key own = key_of(runtime, resource);
  const auto is_twin = [&](const auto& entry) {
    return std::get<0>(entry.first) == std::get<0>(own) && entry.first != own;
  };
  if (std::erase_if(masked_models_, is_twin) + std::erase_if(text_models_, is_twin) > 0) malloc_trim(0);
  require_room(resource.name, weights, processor, backend.free_memory(processor.device),
               backend.precisions(processor.device));
}

void ModelStore::drop(const std::string& digest) {
  const auto has_digest = [&](const auto& entry) { return std::get<0>(entry.first) == digest; };
  if (std::erase_if(masked_models_, has_digest) + std::erase_if(text_models_, has_digest) > 0) malloc_trim(0);
}

ModelStore& model_store(Runtime& runtime) {
  return runtime.root().shared<ModelStore>("model store");
}

}  // namespace lexgrid
