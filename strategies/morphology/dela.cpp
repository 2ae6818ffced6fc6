#include "strategies/morphology/dela.h"

#include "core/text.h"

namespace lexgrid {

DelaEntry DelaEntry::make(std::string lemma, std::string_view codes) {
  const auto parts = split(codes, ':');
  DelaEntry entry{std::move(lemma), std::string(split(parts.front(), '+').front()), {parts.begin() + 1, parts.end()}};
  if (entry.codes.empty()) entry.codes.emplace_back();
  return entry;
}

std::unique_ptr<Dela> load_dela(const std::filesystem::path& path) {
  return path.extension() == ".bin" ? load_dela_automaton(path) : load_dela_text(path);
}

std::vector<std::filesystem::path> dela_companions(const std::filesystem::path& path) {
  if (path.extension() != ".bin") return {};
  return {std::filesystem::path(path).replace_extension(".inf")};
}

std::size_t find_unescaped(std::string_view text, char wanted, std::size_t from) {
  for (std::size_t i = from; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text[i] == wanted) return i;
  }
  return std::string_view::npos;
}

std::string unescape(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\' && i + 1 < text.size()) ++i;
    plain += text[i];
  }
  return plain;
}

}  // namespace lexgrid
