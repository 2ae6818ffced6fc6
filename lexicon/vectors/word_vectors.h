#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/reporter.h"

namespace lexgrid {

/// A vector for each word of a vocabulary, and perhaps for other words too.
class WordVectors {
 public:
  virtual ~WordVectors() = default;

  virtual std::size_t width() const = 0;
  virtual std::size_t size() const = 0;
  /// Returns the word's bytes as the model has them, which need not be UTF-8.
  virtual std::string word(std::size_t row) const = 0;
  virtual std::optional<std::size_t> row_of(const std::string& word) const = 0;
  /// Returns whether the word's row is that of a different word, as a rare word's is in a pruned table.
  virtual bool borrows_row(const std::string& /*word*/) const { return false; }
  /// This may be called from several threads at once.
  virtual void copy_row(std::size_t row, std::span<float> vector) const = 0;
  /// Returns zeros if nothing is known of the word, not even of its parts.
  virtual std::vector<float> vector_of(const std::string& word) const = 0;
};

/// Loads a fastText `.bin`, text that may be packed, a spaCy model's `vocab/vectors`, or the input embeddings of a
/// masked model's folder.
std::unique_ptr<WordVectors> load_word_vectors(const std::filesystem::path& path, Reporter& reporter);

/// Returns the other files that loading this one reads.
std::vector<std::filesystem::path> word_vectors_companions(const std::filesystem::path& path);

/// Throws if the vectors are damaged or plainly of another language. It does not load a file's vectors into memory.
void check_word_vectors(const std::filesystem::path& path, const std::string& language);

}  // namespace lexgrid
