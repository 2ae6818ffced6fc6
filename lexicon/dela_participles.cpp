#include <algorithm>
#include <array>

#include "lexicon/dela.h"

namespace lexgrid {
namespace {

struct Agreement {
  /// It replaces the "o" of the masculine singular.
  std::string_view ending;
  const char* code;
};

constexpr std::array<Agreement, 3> agreements{{{"a", "Kfs"}, {"os", "Kmp"}, {"as", "Kfp"}}};

bool has_code(const DelaEntry& entry, std::string_view code) {
  return entry.category == "V" && std::ranges::count(entry.codes, code) > 0;
}

bool lists(const std::vector<DelaEntry>& entries, const std::string& lemma, std::string_view code) {
  return std::ranges::any_of(entries, [&](const auto& entry) { return entry.lemma == lemma && has_code(entry, code); });
}

class WithParticiples : public Dela {
 public:
  explicit WithParticiples(std::unique_ptr<Dela> listed) : listed_(std::move(listed)) {}

  std::vector<DelaEntry> entries(const std::string& form) const override {
    std::vector<DelaEntry> all = listed_->entries(form);
    for (const auto& [ending, code] : agreements) {
      if (!form.ends_with(ending)) continue;
      for (const DelaEntry& masculine : listed_->entries(form.substr(0, form.size() - ending.size()) + 'o')) {
        if (has_code(masculine, "Kms") && !lists(all, masculine.lemma, code))
          all.push_back({masculine.lemma, "V", {code}});
      }
    }
    return all;
  }

  void for_each_simple_word(const Visit& visit) const override {
    listed_->for_each_simple_word([&](const std::string& form, const std::string& lemma) {
      visit(form, lemma);
      if (!form.ends_with('o') || !lists(listed_->entries(form), lemma, "Kms")) return;
      for (const auto& [ending, code] : agreements) {
        const std::string agreeing = form.substr(0, form.size() - 1).append(ending);
        if (!lists(listed_->entries(agreeing), lemma, code)) visit(agreeing, lemma);
      }
    });
  }

 private:
  std::unique_ptr<Dela> listed_;
};

}  // namespace

std::unique_ptr<Dela> with_agreeing_participles(std::unique_ptr<Dela> listed) {
  return std::make_unique<WithParticiples>(std::move(listed));
}

}  // namespace lexgrid
