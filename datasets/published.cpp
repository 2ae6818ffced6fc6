#include "datasets/published.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/ranges.h>

#include "core/cache/digest.h"
#include "core/text.h"

namespace lexgrid {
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
    "10db603966f5265a",  // test, Catalan
    "98406c4989c2131a",  // test, English
    "a25c1582c2ddcb4e",  // test, Filipino
    "c23d38fca9c37e75",  // test, French
    "ab8db675f20563b5",  // test, German
    "feeebb027f31cbb5",  // test, Italian
    "4a4cec52d71160d9",  // test, Japanese
    "1afcc5251de6f42e",  // test, Portuguese
    "146784a367a0dfd6",  // test, Sinhala
    "d8a2785326b5bab3",  // test, Spanish
    "a754a4f080aca812",  // test, all
};

}  // namespace

std::optional<ScoringRule> rule_of_published(std::span<const Row> rows) {
  std::set<std::string> targets;
  for (const Row& row : rows) targets.insert(compose(row.target));
  const std::string fingerprint = sha256(fmt::to_string(fmt::join(targets, "\n"))).substr(0, 16);
  if (std::ranges::count(scored_as_mlsp, fingerprint) > 0) return ScoringRule::mlsp;
  if (std::ranges::count(scored_as_tsar, fingerprint) > 0) return ScoringRule::tsar;
  return std::nullopt;
}

}  // namespace lexgrid
