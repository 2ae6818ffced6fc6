#pragma once

#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "models/tokenizers/tokenizer.h"
#include "tests/support/fixtures.h"

// What the tests of tokenizers share.
namespace lexgrid::test {

/// Sentences glued at random from what trips tokenizers up.
std::vector<Instance> awkward_instances();
/// Every instance of the TSAR and MLSP datasets.
std::vector<Instance> public_instances();
/// Their sentences, and those of MLSP's unlabelled test sets, each once.
std::vector<std::string> public_sentences();
/// Texts glued at random from white space, digits, other awkward parts and the `extra` ones.
std::vector<std::string> awkward_texts(const std::vector<std::string>& extra = {});

/// A folder with one of the forms of tools/tiny_tokenizers.py, trained on the sample.
class TinyForm : public TemporaryFolder {
 public:
  explicit TinyForm(const std::string& form);

  /// Applies a JSON merge patch to one of its files.
  void patch(const std::string& file, const nlohmann::json& changes) const;
};

/// Runs tools/tokenizer_reference.py.
nlohmann::json ask_tokenizer_reference(const std::string& question, const nlohmann::json& request);

/// The ids of a text in which every special token's spelling stands for it, with the tokenizer's opening.
std::vector<TokenId> encode_as_markup(const TextTokenizer& tokenizer, std::string_view text);

/// Compares `encode_as_markup` with the `tokenizers` library on the `tokenizer.json` in `folder`.
void expect_library_ids(const TextTokenizer& tokenizer, const fs::path& folder, const std::vector<std::string>& texts);
/// Compares the segmenter's ids with the reference's answer to `question`.
void expect_plain_ids(const TextTokenizer& tokenizer, const std::string& question, const fs::path& folder,
                      const std::vector<std::string>& texts);

}  // namespace lexgrid::test
