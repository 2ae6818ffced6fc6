#pragma once

#include <list>
#include <map>
#include <memory>
#include <string>
#include <tuple>

#include "core/parameters.h"
#include "core/runtime.h"
#include "models/batches.h"
#include "models/generation/beam_search.h"
#include "models/generation/prompt_tree.h"
#include "models/generation/word_tokens.h"
#include "models/model_memory.h"
#include "models/networks/backend.h"
#include "models/tokenizers/tokenizer.h"

namespace lexgrid {

struct LoadedMaskedModel {
  EncoderConfig config;
  Tokenizer tokenizer;
  std::unique_ptr<MaskedNetwork> network;
  /// What the network has read of its checkpoint so far.
  EncoderParts parts;
  TokenBudget budget;
};

/// A causal model, or one that rewrites a text.
struct LoadedTextModel {
  TextConfig config;
  /// A causal model has none.
  BeamSettings settings;
  TextTokenizer tokenizer;
  WordTokens word_tokens;
  std::unique_ptr<TextNetwork> network;
  /// A causal model's latest prompt for each template, the most recently used first. They end before the network does.
  std::list<std::pair<std::string, PromptTree>> prompt_trees;
};

/// Throws for an id that the network has no embedding for.
void require_own_tokens(const LoadedTextModel& model, std::span<const TokenId> ids);

/// Owns the weights of every network that a command runs, by the model's digest, the device and the precision.
/// Components reach it through views, such as MaskedModel, which borrow a model for the length of one call.
/// Like the Runtime, it is for one thread.
class ModelStore {
 public:
  /// Returns the model on the runtime's device and in its precision, with at least these parts. Reads what is missing,
  /// and tells the user when it starts on a model. Throws if the files are damaged or no longer those that the digest
  /// stands for, and then keeps nothing of the model. It reads no weights that would not fit in the device's memory.
  std::shared_ptr<LoadedMaskedModel> masked_model(const Runtime& runtime, const Resource& resource,
                                                  EncoderParts parts = {});
  /// As masked_model, for a model that writes from left to right, which is always loaded whole.
  std::shared_ptr<LoadedTextModel> text_model(const Runtime& runtime, const Resource& resource);

  /// Frees the model in every precision, if it is loaded. A later use loads it again.
  void drop(const std::string& digest);

 private:
  /// The digest, the device and the precision.
  using Key = std::tuple<std::string, std::string, std::string>;

  static Key key_of(const Runtime& runtime, const Resource& resource);

  /// Where memory is short, frees the model in its other precisions. Throws if the weights still would not fit.
  void make_room(const Runtime& runtime, const Resource& resource, const WeightCounts& weights);

  std::map<Key, std::shared_ptr<LoadedMaskedModel>> masked_models_;
  std::map<Key, std::shared_ptr<LoadedTextModel>> text_models_;
};

/// The one store that a runtime shares with those of its other precisions.
ModelStore& model_store(Runtime& runtime);

}  // namespace lexgrid
