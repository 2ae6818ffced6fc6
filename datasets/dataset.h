#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/instance.h"
#include "core/reporter.h"
#include "datasets/gold.h"

namespace lexgrid {

struct DatasetFormat {
  enum class Layout {
    tsar,     ///< Sentence, target, then each gold word once per vote.
    benchls,  ///< Sentence, target, its token index, then `rank:word` cells.
    cental,   ///< A sentence with its target between marks, then words from the simplest on.
  };

  std::string language;
  Layout layout = Layout::tsar;
  std::string encoding = "utf-8";
};

struct Dataset {
  std::vector<Instance> instances;
  /// One for each instance, or none at all.
  std::vector<Gold> gold;
  /// Where each instance stands in its file.
  std::vector<std::size_t> lines;
  /// Whether `compose_accents` changed a gold word. Imported predictions that matched it must then be composed too.
  bool gold_was_decomposed = false;

  bool has_gold() const { return !gold.empty(); }
  void keep_first(std::size_t count);
  /// Into Unicode's NFC, which is what models read and write.
  void compose_accents();

  /// Covers all that a model or a ranker may see.
  std::string instances_digest() const;
  /// Covers the gold as well.
  std::string digest() const;
};

/// `file` is for messages. Throws where the columns cannot be what they seem.
Dataset parse_dataset(std::string_view text, const std::string& file, const DatasetFormat& format, Reporter& reporter);

Dataset read_dataset(const std::filesystem::path& path, const DatasetFormat& format, Reporter& reporter);

/// Warns of each row on which a run can only score zero, or would mask part of a word.
void check_runnable(const Dataset& dataset, const std::string& file, Reporter& reporter);

/// Likewise for scoring given words: warns of rows that may be split wrongly, and of gold in two spellings.
void check_scorable(const Dataset& dataset, const std::string& file, Reporter& reporter);

}  // namespace lexgrid
