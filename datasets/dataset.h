#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/columns.h"
#include "core/instance.h"
#include "core/reporter.h"
#include "datasets/gold.h"
#include "datasets/lemmatizer.h"

namespace lexgrid {

struct DatasetFormat {
  enum class Layout {
    tsar,     ///< Sentence, target, then each gold word once per vote. It also recognises `benchls`, and the
              ///< files of LS07 and SWORDS.
    benchls,  ///< Sentence, target, its token index, then `rank:word` cells.
    cental,   ///< A sentence with its target between marks, then words from the simplest on.
  };

  std::string language;
  Layout layout = Layout::tsar;
  std::string encoding = "utf-8";
  ColumnChoice columns;
  /// Unless it is set, MLSP's datasets have MLSP's rule, and all others TSAR's.
  std::optional<ScoringRule> scoring;
  /// For messages: what the flags for these settings begin with, such as "--gold-". Empty in an experiment.
  std::string flag_prefix;
};

/// What a dataset of lexical substitution says of an instance, beside its gold.
struct SubstitutionItem {
  /// By which files of answers name the instance.
  std::string id;
  /// In LS07's layout, what stands before the id, such as "bright.a".
  std::string lexelt;
  /// The target's, in lowercase.
  std::string lemma;
  WordNetPos pos = WordNetPos::noun;
  /// The words that are given to be ranked, in byte order. They hold the gold, so no system may propose them.
  std::vector<std::string> candidates;
};

struct Dataset {
  std::vector<Instance> instances;
  /// One for each instance, or none at all.
  std::vector<Gold> gold;
  /// Where each instance stands in its file.
  std::vector<std::size_t> lines;
  /// Whether `compose_accents` changed a gold word. Imported predictions that matched it must then be composed too.
  bool gold_was_decomposed = false;
  /// One for each instance of a dataset of lexical substitution, and otherwise none.
  std::vector<SubstitutionItem> items;
  /// The ids of the rows that were left out for having no gold. Files of answers may still name them.
  std::set<std::string> ids_left_out;

  bool has_gold() const { return !gold.empty(); }
  ScoringRule scoring() const { return has_gold() ? gold.front().rule() : ScoringRule::tsar; }
  void keep_first(std::size_t count);
  /// Into Unicode's NFC, which is what models read and write.
  void compose_accents();

  /// The word as this row's gold would spell it. That is its lemma for lexical substitution, and otherwise itself.
  std::string gold_spelling(std::size_t row, const std::string& word) const;
  /// The same for an answer. For lexical substitution it keeps each lemma once, and drops the target's.
  std::vector<std::string> gold_spellings(std::size_t row, std::vector<std::string> words) const;
  /// The votes for a word as a system spells it.
  std::size_t votes_for(std::size_t row, const std::string& word) const {
    return gold[row].votes_for(gold_spelling(row, word));
  }
  /// The lemmatizer of a dataset of lexical substitution in English, and null for any other.
  const Lemmatizer* lemmatizer(Reporter& reporter) const;

  /// Covers all that a model or a ranker may see.
  std::string instances_digest() const;
  /// Covers the gold as well.
  std::string digest() const;
};

/// `file` is for messages. Throws where the columns cannot be what they seem.
Dataset parse_dataset(std::string_view text, const std::string& file, const DatasetFormat& format, Reporter& reporter);

Dataset read_dataset(const std::filesystem::path& path, const DatasetFormat& format, Reporter& reporter);

/// Warns of rows on which a masked model can only score zero, or would mask part of a word.
void check_runnable(const Dataset& dataset, const std::string& file, Reporter& reporter);

/// Likewise for scoring given words: warns of rows that may be split wrongly, and of gold in two spellings.
void check_scorable(const Dataset& dataset, const std::string& file, Reporter& reporter);

}  // namespace lexgrid
