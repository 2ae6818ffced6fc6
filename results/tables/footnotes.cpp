#include "results/tables/footnotes.h"

#include <fmt/format.h>

#include "core/text.h"

namespace lexgrid {

std::string Footnotes::mark(const std::string& note) {
  const auto [place, is_new] = places_.try_emplace(note, notes_.size());
  if (is_new) notes_.push_back(note);
  return fmt::format("[{}]", place->second + 1);
}

std::string Footnotes::text() const {
  std::string lines;
  for (std::size_t i = 0; i < notes_.size(); ++i) lines += fmt::format("[{}] {}\n", i + 1, on_one_line(notes_[i]));
  return lines;
}

}  // namespace lexgrid
