#include "datasets/published.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/ranges.h>

#include "core/cache/digest.h"
#include "core/overlap.h"
#include "core/text.h"

namespace lexgrid {

/// The `row_fingerprint` of each row of MLSP's test sets, in byte order.
std::string_view gated_rows_text();
/// The same for the rows of MLSP's trial sets.
std::string_view mlsp_trial_rows_text();

namespace {

// Each is the start of the SHA-256 of a dataset's distinct targets, in NFC and in byte order, joined by line ends.
constexpr std::array scored_as_tsar{
    "8e1d8bdd37282f69",  // tsar2022-en-test
    "4548d9a21a21013f",  // tsar2022-en-trial
    "ae049fe81245ac99",  // tsar2022-es-test
    "26fda327fe1b6ce3",  // tsar2022-es-trial
    "9dadcb5331f67183",  // tsar2022-pt-test
    "9a30f7a363626a68",  // tsar2022-pt-trial
    "1e43e7fa4753a6c4",  // lexmturk
};

constexpr std::array scored_as_mlsp{
    "6ace7e653b24b7e2",  // trial, ca
    "00dbb3f65306ff48",  // trial, de
    "8baea103f410b471",  // trial, en
    "1dee4895926161c8",  // trial, es
    "936401a93ad94a82",  // trial, fil
    "6d9cc84b50dddc18",  // trial, fr
    "2b1513497a285a86",  // trial, it
    "b7fb599605e3928e",  // trial, ja
    "b40521918e64f001",  // trial, pt
    "7497441519ab628f",  // trial, si
    "8eddc4618e939100",  // trial, all
    "618c8102b2bc76c0",  // test before its cleaning, fr
    "7c0a8b340665c397",  // test before its cleaning, it
    "c50b49eeeb4226bb",  // test before its cleaning, pt
    "be7a615e3e61cba9",  // test before its cleaning, si
    "1c2985dd12d2a191",  // test before its cleaning, all
    "a754a4f080aca812",  // test, all
};

struct TestSet {
  std::string_view language;
  std::string_view name;
  std::size_t rows = 0;
  std::string_view fingerprint;
};

constexpr std::array mlsp_test_sets{
    TestSet{"ca", "Catalan", 445, "10db603966f5265a"},    TestSet{"de", "German", 570, "ab8db675f20563b5"},
    TestSet{"en", "English", 570, "98406c4989c2131a"},    TestSet{"es", "Spanish", 593, "d8a2785326b5bab3"},
    TestSet{"fil", "Filipino", 570, "a25c1582c2ddcb4e"},  TestSet{"fr", "French", 569, "c23d38fca9c37e75"},
    TestSet{"it", "Italian", 570, "feeebb027f31cbb5"},    TestSet{"ja", "Japanese", 570, "4a4cec52d71160d9"},
    TestSet{"pt", "Portuguese", 567, "1afcc5251de6f42e"}, TestSet{"si", "Sinhala", 600, "146784a367a0dfd6"},
};

std::string fingerprint_of(const auto& rows) {
  std::set<std::string> targets;
  for (const auto& row : rows) targets.insert(compose(row.target));
  return sha256(fmt::to_string(fmt::join(targets, "\n"))).substr(0, 16);
}

bool is_gated(std::string_view fingerprint) {
  static const std::vector<std::string_view> gated = split_at_spaces(gated_rows_text());
  return std::ranges::binary_search(gated, fingerprint);
}

}  // namespace

std::optional<ScoringRule> rule_of_published(std::span<const Row> rows) {
  const std::string fingerprint = fingerprint_of(rows);
  if (std::ranges::count(scored_as_mlsp, fingerprint) > 0) return ScoringRule::mlsp;
  if (std::ranges::count(mlsp_test_sets, fingerprint, &TestSet::fingerprint) > 0) return ScoringRule::mlsp;
  if (std::ranges::count(scored_as_tsar, fingerprint) > 0) return ScoringRule::tsar;
  return std::nullopt;
}

std::vector<std::string> mlsp_languages() {
  std::vector<std::string> languages;
  languages.reserve(mlsp_test_sets.size());
  for (const TestSet& set : mlsp_test_sets) languages.emplace_back(set.language);
  return languages;
}

std::string_view mlsp_name_of(std::string_view language) {
  const auto* found = std::ranges::find(mlsp_test_sets, language, &TestSet::language);
  return found == mlsp_test_sets.end() ? "" : found->name;
}

bool is_mlsp_test_set(std::span<const Instance> instances, std::string_view language) {
  const auto* set = std::ranges::find(mlsp_test_sets, language, &TestSet::language);
  return set != mlsp_test_sets.end() && set->rows == instances.size() && set->fingerprint == fingerprint_of(instances);
}

std::string row_fingerprint(const Instance& instance) {
  return sha256(SentenceSet::essence_of(instance.sentence) + '\t' + SentenceSet::essence_of(instance.target))
      .substr(0, 10);
}

bool has_gated_row(std::span<const Instance> instances) {
  return std::ranges::any_of(instances, [](const Instance& instance) { return is_gated(row_fingerprint(instance)); });
}

bool are_mlsp_rows(std::span<const Row> rows) {
  static const std::vector<std::string_view> trial = split_at_spaces(mlsp_trial_rows_text());
  return std::ranges::all_of(rows, [](const Row& row) {
    const std::string fingerprint = row_fingerprint({.sentence = row.sentence, .target = row.target});
    return is_gated(fingerprint) || std::ranges::binary_search(trial, std::string_view(fingerprint));
  });
}

}  // namespace lexgrid
