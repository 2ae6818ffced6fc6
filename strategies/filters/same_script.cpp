#include <algorithm>
#include <set>

#include "core/language.h"
#include "core/registry.h"
#include "core/text.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

/// Japanese mixes Chinese characters with both kana, so the scripts without spaces count as one.
constexpr const char* unspaced_scripts = "unspaced";

std::set<std::string> scripts_of(std::string_view word) {
  std::set<std::string> scripts;
  for (const char32_t character : to_code_points(word)) {
    if (is_letter(character)) scripts.insert(is_unspaced(character) ? unspaced_scripts : script_name(character));
  }
  scripts.erase("Common");
  return scripts;
}

class SameScript : public Filter {
 public:
  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    std::set<std::string> allowed = scripts_of(instance.target);
    if (is_written_without_spaces(instance.language)) allowed.insert(unspaced_scripts);
    if (allowed.empty()) return candidates;
    std::erase_if(candidates, [&](const Candidate& candidate) {
      return !std::ranges::includes(allowed, scripts_of(candidate.word));
    });
    return candidates;
  }
};

}  // namespace

Component<Filter> same_script_filter() {
  return declare<Filter, SameScript>({
      .name = "same_script",
      .help = "Drops the words in another script than the target's, such as a multilingual model's translations.",
      .needs_span = false,
  });
}

}  // namespace lexgrid
