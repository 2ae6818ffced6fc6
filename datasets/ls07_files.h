#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/rows/rows.h"
#include "datasets/dataset.h"

// The files of SemEval-2007's lexical substitution task, as LexSubGen lays them out. CoInCo has the same.
namespace lexgrid {

/// The file `sentences` where the path is a folder that has one, and otherwise the path itself.
std::filesystem::path file_of_dataset(const std::filesystem::path& path);

/// Whether its lines are `lemma.pos id :: word;word`, as those of gold and of answers are.
bool is_ls07_list(std::string_view text);
/// Whether its lines are `lemma.pos`, an id, the target's token index and a sentence, split by tabs.
bool is_ls07_sentences(std::string_view text);

/// `text` is that of the file, which has the sentences or the gold. The files `sentences`, `gold` and `candidates` of
/// its folder complete it, if it has one of those names. Gold alone gives instances without a span, for scoring.
/// Sentences that have no gold are left out, unless there is no gold at all.
Dataset read_ls07_dataset(const std::filesystem::path& path, std::string_view text, const std::string& language,
                          const Encoding& encoding);

/// Each row has its id, and its lemma for a target. Of two lines with one id the first counts, as for the organisers.
std::vector<Row> parse_ls07_answers(std::string_view text, const std::string& file, Reporter& reporter);

/// A line of a file for `oot`, or with `are_guesses` of one for `best`.
std::string ls07_answer_line(const SubstitutionItem& item, std::span<const std::string> words, bool are_guesses);

}  // namespace lexgrid
