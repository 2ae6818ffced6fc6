#include <libstemmer.h>

#include "core/registry.h"
#include "core/text.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class Stemmer {
 public:
  /// English has Porter's first stemmer, as in LSBert.
  explicit Stemmer(const std::string& language)
      : language_(language),
        stemmer_(sb_stemmer_new(language == "en" ? "porter" : language.c_str(), "UTF_8"), sb_stemmer_delete) {
    if (!stemmer_) throw Error("there is no stemmer for the language '{}'", language);
  }

  std::u32string operator()(std::string_view word) const {
    const std::string small = lowercase_in(word, language_);
    const sb_symbol* stem = sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(small.data()),
                                            static_cast<int>(small.size()));
    if (stem == nullptr) throw std::bad_alloc();
    return to_code_points(
        {reinterpret_cast<const char*>(stem), static_cast<std::size_t>(sb_stemmer_length(stemmer_.get()))});
  }

 private:
  std::string language_;
  std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> stemmer_;
};

class OtherStems : public Filter {
 public:
  explicit OtherStems(const Parameters& parameters) : letters_(parameters.count("letters")) {}

  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    const Stemmer stem(instance.language);
    const std::u32string start = stem(instance.target).substr(0, letters_);
    std::erase_if(candidates,
                  [&](const Candidate& candidate) { return stem(candidate.word).substr(0, letters_) == start; });
    return candidates;
  }

 private:
  std::size_t letters_;
};

}  // namespace

Component<Filter> other_stems_filter() {
  return declare<Filter, OtherStems>({
      .name = "other_stems",
      .version = 2,
      .help = "Drops the words whose stem equals the target's, or starts with the same letters (LSBert).",
      .parameters = {{.name = "letters",
                      .default_value = 3,
                      .help = "How many first letters the two stems must share.",
                      .least = 1}},
      .check_language = [](const std::string& language) { const Stemmer exists(language); },
      .needs_span = false,
  });
}

}  // namespace lexgrid
