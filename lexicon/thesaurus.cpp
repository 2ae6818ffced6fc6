#include "lexicon/thesaurus.h"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/text_file.h"
#include "core/text.h"
#include "core/vocabulary.h"
#include "lexicon/synsets.h"

namespace lexgrid {
namespace {

/// Returns the file's first lines with only their visible ASCII characters, which read the same in any encoding.
std::vector<std::string> first_lines_of(const std::filesystem::path& path) {
  std::array<char, 512> start{};
  std::vector<std::string> lines(1);
  for (const char sign : std::string_view(start.data(), File(path, File::Mode::read).read_some(start))) {
    if (sign == '\r' || sign == '\n') lines.emplace_back();
    if (sign > ' ' && sign <= '~') lines.back() += sign;
  }
  return lines;
}

/// Returns N for a line of MyThes that opens an entry, which has the form `word|N`.
std::optional<std::size_t> senses_announced(std::string_view line) {
  const std::size_t bar = line.rfind('|');
  return bar == std::string_view::npos ? std::nullopt : parse_number<std::size_t>(trim(line.substr(bar + 1)));
}

bool is_mythes(const std::filesystem::path& path) {
  return std::ranges::any_of(first_lines_of(path),
                             [](const std::string& line) { return senses_announced(line).has_value(); });
}

std::string declared_encoding(const std::filesystem::path& path) {
  std::string name = first_lines_of(path).front();
  if (name.empty() || name.find('|') != std::string::npos)
    throw Error(Location{path.string(), 1}, "a thesaurus begins with the name of its encoding, such as UTF-8");
  return name;
}

void add_link(std::string_view cell, const std::string& language, Thesaurus::Links& links) {
  const std::size_t bracket = std::min(cell.find('('), cell.size());
  const std::string_view spelling = trim(cell.substr(0, bracket));
  if (spelling.empty()) return;
  const std::string note = lowercase(cell.substr(bracket));
  Thesaurus::Link& link = links[lowercase_in(spelling, language)];
  if (link.spelling.empty()) link.spelling = spelling;
  // Other notes begin alike, such as the German "(Antike)".
  constexpr std::array antonym_notes{"(ant)", "(anton", "(antón", "(antòn", "(antôn"};
  if (std::ranges::any_of(antonym_notes, [&](const char* start) { return note.starts_with(start); })) {
    link.is_antonym = true;
  } else {
    ++(note.ends_with(" term)") || note.ends_with("(oberbegriff)") ? link.as_related : link.as_synonym);
  }
}

}  // namespace

ParameterSpec Thesaurus::parameter() {
  return {.name = "thesaurus",
          .default_value = Resource{"thesaurus-{language}"},
          .help = "A thesaurus: LibreOffice's .dat, or a .tab of the Open Multilingual Wordnet.",
          .resource = {.check = check_thesaurus}};
}

const Thesaurus& Thesaurus::shared(const Resource& file, Runtime& runtime) {
  return runtime.shared<Thesaurus>("thesaurus " + file.digest + file.language, file.path, file.language);
}

Thesaurus::Thesaurus(const std::filesystem::path& path, std::string language) : language_(std::move(language)) {
  is_mythes(path) ? read_mythes(path) : read_wordnet(path);
  if (senses_.empty()) throw Error("{} has no entries", path.string());
}

/// Each synset becomes a line of `text_`, written as a sense of MyThes.
void Thesaurus::read_wordnet(const std::filesystem::path& path) {
  for (const std::vector<std::string>& synset : read_synsets(path))
    text_ += fmt::format("-|{}\n", fmt::join(synset, "|"));
  for (const std::string_view sense : split(text_, '\n')) {
    const auto cells = split(sense, '|');
    for (const std::string_view word : std::span(cells).subspan(1))
      senses_[lowercase_in(word, language_)].push_back(sense);
  }
}

/// The first line names the encoding. An entry is `word|N`, then N senses of the form `label|word|word (note)`.
void Thesaurus::read_mythes(const std::filesystem::path& path) {
  text_ = read_text(path, {declared_encoding(path)});
  const std::vector<std::string_view> lines = split(text_, '\n');
  Location entry{path.string()};
  std::vector<std::string_view>* senses = nullptr;
  std::size_t left = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (trim(lines[i]).empty()) continue;
    if (left > 0) {
      senses->push_back(lines[i]);
      --left;
      continue;
    }
    entry.line = i + 1;
    const auto count = senses_announced(lines[i]);
    if (!count)
      throw Error(entry, "expected a word and its number of senses, as in 'large|2', not '{}'", abbreviate(lines[i]));
    left = *count;
    senses = &senses_[lowercase_in(trim(lines[i].substr(0, lines[i].rfind('|'))), language_)];
  }
  if (left > 0) throw Error(entry, "the file ends before the last {} of this word", counted(left, "sense"));
}

const Thesaurus::Links& Thesaurus::links(const std::string& headword) const {
  const auto [place, is_new] = links_.try_emplace(headword);
  const auto senses = senses_.find(headword);
  if (!is_new || senses == senses_.end()) return place->second;
  for (const std::string_view sense : senses->second) {
    const auto cells = split(sense, '|');
    for (const std::string_view cell : std::span(cells).subspan(1)) add_link(cell, language_, place->second);
  }
  place->second.erase(headword);
  return place->second;
}

std::vector<std::string> Thesaurus::phrases() const {
  std::vector<std::string> found;
  for (const auto& [headword, senses] : senses_) {
    if (headword.find(' ') != std::string::npos && std::ranges::all_of(split(headword, ' '), is_word))
      found.push_back(headword);
  }
  std::ranges::sort(found);
  return found;
}

void check_thesaurus(const std::filesystem::path& path, const std::string& language) {
  const Thesaurus thesaurus(path, language);
  check_headwords([&](const std::string& word) { return !thesaurus.links(word).empty(); }, path, language);
}

}  // namespace lexgrid
