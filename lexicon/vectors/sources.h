#pragma once

#include "lexicon/vectors/word_vectors.h"

// The forms in which word vectors come. Each `scan` checks a whole file and returns its first `count` words.
namespace lexgrid {

bool is_fasttext_model(const std::filesystem::path& path);
std::unique_ptr<WordVectors> load_fasttext_model(const std::filesystem::path& path);
std::vector<std::string> scan_fasttext_model(const std::filesystem::path& path, std::size_t count);

std::unique_ptr<WordVectors> load_text_vectors(const std::filesystem::path& path, Reporter& reporter);
std::vector<std::string> scan_text_vectors(const std::filesystem::path& path, std::size_t count);

/// `path` is the file `vocab/vectors` of a spaCy model.
bool is_spacy_vectors(const std::filesystem::path& path);
std::vector<std::filesystem::path> spacy_companions(const std::filesystem::path& path);
std::unique_ptr<WordVectors> load_spacy_vectors(const std::filesystem::path& path);
std::vector<std::string> scan_spacy_vectors(const std::filesystem::path& path, std::size_t count);

/// Loads a masked model's input embeddings. The vocabulary is the model's whole words. Any other word has the mean of
/// its pieces.
std::unique_ptr<WordVectors> load_model_embeddings(const std::filesystem::path& folder);

}  // namespace lexgrid
