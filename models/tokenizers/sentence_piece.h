#pragma once

#include <memory>
#include <set>
#include <string>

#include <sentencepiece_model.pb.h>

#include "models/tokenizers/normalizers.h"
#include "models/tokenizers/subword_model.h"

// The steps whose work the SentencePiece library does.
namespace lexgrid {

/// Applies a compiled map of characters, and leaves spaces as it finds them.
Normalizer make_character_map(const std::string& compiled);

/// Splits normalized text, whose spaces are marked, into the pieces of `model`. `vocabulary` gives their ids, and a
/// piece that it lacks is `unknown`. Text that spells one of the `special` tokens is taken for text.
std::unique_ptr<SubwordModel> make_sentence_piece(sentencepiece::ModelProto model, Vocabulary vocabulary,
                                                  TokenId unknown, const std::set<std::string>& special);

}  // namespace lexgrid
