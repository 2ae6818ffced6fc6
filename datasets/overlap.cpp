#include "datasets/overlap.h"

#include "core/text.h"

namespace lexgrid {

void SentenceSet::add(std::span<const Instance> instances) {
  for (const Instance& instance : instances) sentences_.insert(essence_of(instance.sentence));
}

std::string SentenceSet::essence_of(std::string_view sentence) {
  std::u32string kept = to_code_points(lowercase(decompose(sentence)));
  std::erase_if(kept, [](char32_t character) { return !is_letter(character) && !is_digit(character); });
  return to_utf8(kept);
}

}  // namespace lexgrid
