#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "results/selection/fields.h"

namespace lexgrid {

/// The values of some runs as a paper writes them: "bert-base", "Sentence pair", "Spanish". A component shows only the
/// parameters in which these runs differ, and values that differ never become the same.
class ShortNames {
 public:
  /// By title, and then by the text that a number stands for.
  using Numbers = std::map<std::string, std::map<std::string, std::size_t>>;

  /// The tables of one paper share their `numbers`, so that a numbered name means one thing in all of them.
  explicit ShortNames(std::span<const StoredRun> runs, std::shared_ptr<Numbers> numbers = std::make_shared<Numbers>());

  /// Takes what `value_of` does. `rename` is given the name of each component and parameter.
  std::string of(const StoredRun& run, const Field& field, std::span<const Field> apart, const Renaming& rename);

  /// Settings that are too long for a label go by a number, as in "Template 2". Returns a sentence for each of those
  /// that `shown` has.
  std::vector<std::string> legend(std::string_view shown) const;
  const std::vector<std::string>& numbered_names() const { return numbered_names_; }

 private:
  std::string model_name(const std::string& model) const;
  std::string link_name(const std::string& axis, const ChainLink& link, const SettingFilter& hidden,
                        const Renaming& rename);
  std::string numbered(const std::string& title, const std::string& text);

  std::set<std::string> models_;
  /// By axis, and by the title that the components share.
  std::map<std::pair<std::string, std::string>, Differences> differences_;
  std::shared_ptr<Numbers> numbers_;
  std::vector<std::string> numbered_names_;
  std::vector<std::string> legend_;
};

/// "Sentence pair" for sentence_pair, and "LSBert" for lsbert.
std::string title_of(std::string_view identifier);

/// The last part of a dotted name, with spaces for its underscores.
std::string parameter_title(std::string_view name);

/// Returns "Candidates = 5" for a value such as "5" or "yes", which says nothing alone. Any other value stays as it is.
std::string with_field(const std::string& heading, const std::string& value);

/// The model without its owner or its folder, unless another of `models` would then have the same name.
std::string without_owner(const std::string& model, const std::set<std::string>& models);

}  // namespace lexgrid
