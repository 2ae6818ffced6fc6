#include <algorithm>

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/text_file.h"
#include "core/text.h"
#include "lexicon/dela.h"

// The `.bin` is an automaton over the characters of all forms. A final state names a line of the `.inf`, which lists
// the form's readings as `EDIT.CODES`.
namespace lexgrid {
namespace {

constexpr auto absent = std::string_view::npos;
constexpr std::size_t max_form_length = 500;
constexpr std::size_t max_prefixes = 200'000'000;

/// An edit is a number of characters to take off the end, followed by text to add. Without a number, the text replaces
/// the word.
std::string edit_word(std::string_view word, std::string_view edit) {
  const std::string_view digits = edit.substr(0, edit.find_first_not_of("0123456789"));
  std::size_t removed = parse_number<std::size_t>(digits).value_or(word.size());
  for (; removed > 0 && !word.empty(); word.remove_suffix(1)) {
    if ((static_cast<unsigned char>(word.back()) & 0xC0U) != 0x80U) --removed;
  }
  return std::string(word) + unescape(edit.substr(digits.size()));
}

/// A compound has an edit for each of its words, unless an underscore makes one edit apply to the whole.
std::string lemma_of(std::string_view form, std::string_view edit) {
  if (edit.empty()) return std::string(form);
  if (edit.starts_with('_')) return edit_word(form, edit.substr(1));
  std::string lemma;
  while (true) {
    const std::size_t gap = std::min(find_unescaped(edit, ' '), find_unescaped(edit, '-'));
    const std::size_t word_end = gap == absent ? absent : form.find_first_of(" -");
    lemma += edit_word(form.substr(0, word_end), edit.substr(0, gap));
    if (gap == absent) return lemma;
    lemma += edit[gap];
    edit.remove_prefix(gap + 1);
    form.remove_prefix(word_end == absent ? form.size() : word_end + 1);
  }
}

struct Reading {
  std::string edit;
  std::string codes;
};

std::vector<std::vector<Reading>> read_classes(const std::filesystem::path& path) {
  const std::string text = read_text(path);
  const auto lines = split(trim_end(text), '\n');
  if (parse_number<std::size_t>(trim(lines.front())) != lines.size() - 1) {
    throw Error(Location{path.string(), 1},
                "expected the number of lines that follow, {}; the file is cut off, or no .inf", lines.size() - 1);
  }
  std::vector<std::vector<Reading>> classes;
  for (std::string_view rest : std::span(lines).subspan(1)) {
    auto& readings = classes.emplace_back();
    while (!rest.empty()) {
      const std::string_view reading = rest.substr(0, find_unescaped(rest, ','));
      const std::size_t stop = find_unescaped(reading, '.');
      if (stop == absent) {
        throw Error(Location{path.string(), classes.size() + 1}, "expected EDIT.CODES, not '{}'", abbreviate(reading));
      }
      readings.push_back({std::string(reading.substr(0, stop)), std::string(reading.substr(stop + 1))});
      rest.remove_prefix(std::min(rest.size(), reading.size() + 1));
    }
  }
  return classes;
}

class DelaAutomaton : public Dela {
 public:
  explicit DelaAutomaton(const std::filesystem::path& path)
      : file_(path.string()),
        bytes_(read_file(path, max_text_bytes)),
        classes_(read_classes(dela_companions(path).at(0))) {
    std::size_t position = 0;
    fixed_sizes_ = bytes_.starts_with('\0');
    if (fixed_sizes_) {
      if (big_endian(position, 4) != bytes_.size()) damaged();
      root_ = position;
      return;
    }
    if (!bytes_.starts_with("\1\1\3\3\3"))
      throw Error("{} is no DELA dictionary in a known form; give its DELAF text", file_);
    position = 5;
    root_ = big_endian(position, 4);
  }

  std::vector<DelaEntry> entries(const std::string& form) const override {
    State state = state_at(root_);
    for (const char32_t character : to_code_points(form)) {
      Arc arc;
      while (arc.character != character && state.arcs > 0) arc = next_arc(state);
      if (arc.character != character) return {};
      state = state_at(arc.target);
    }
    std::vector<DelaEntry> found;
    for (const auto& [edit, codes] : state.readings) found.push_back(DelaEntry::make(lemma_of(form, edit), codes));
    return found;
  }

  void for_each_simple_word(const Visit& visit) const override {
    std::string form;
    std::size_t prefixes = 0;
    walk(root_, form, prefixes, visit);
  }

 private:
  struct State {
    std::span<const Reading> readings;
    /// The number of arcs that are yet to be read, from `position` on.
    std::size_t arcs = 0;
    std::size_t position = 0;
  };

  struct Arc {
    char32_t character = 0;
    std::size_t target = 0;
  };

  [[noreturn]] void damaged() const { throw Error("{} is damaged, or does not belong with its .inf", file_); }

  std::size_t big_endian(std::size_t& position, std::size_t size) const {
    if (position + size > bytes_.size()) damaged();
    std::size_t value = 0;
    for (; size > 0; --size) value = value << 8U | static_cast<unsigned char>(bytes_[position++]);
    return value;
  }

  /// In the newer form, a first byte of 128 or more holds the lowest five bits and the count of the bytes that follow.
  std::size_t number(std::size_t& position, std::size_t fixed_size) const {
    if (fixed_sizes_) return big_endian(position, fixed_size);
    const std::size_t first = big_endian(position, 1);
    if (first < 0x80) return first;
    std::size_t value = first & 0x1FU;
    for (std::size_t i = 0; i <= (first >> 5U & 3U); ++i) value |= big_endian(position, 1) << (5 + 8 * i);
    return value;
  }

  State state_at(std::size_t position) const {
    const std::size_t head = number(position, 2);
    const bool is_final = fixed_sizes_ ? head < 0x8000 : head % 2 == 1;
    State state{{}, fixed_sizes_ ? head & 0x7FFFU : head / 2, position};
    if (!is_final) return state;
    const std::size_t line = number(state.position, 3);
    if (line >= classes_.size()) damaged();
    state.readings = classes_[line];
    return state;
  }

  Arc next_arc(State& state) const {
    --state.arcs;
    const auto character = static_cast<char32_t>(number(state.position, 2));
    return {character, number(state.position, 3)};
  }

  void walk(std::size_t position, std::string& form, std::size_t& prefixes, const Visit& visit) const {
    if (form.size() > max_form_length || ++prefixes > max_prefixes) damaged();
    State state = state_at(position);
    const std::string* last_edit = nullptr;
    for (const Reading& reading : state.readings) {
      if (last_edit == nullptr || *last_edit != reading.edit) visit(form, lemma_of(form, reading.edit));
      last_edit = &reading.edit;
    }
    const std::size_t length = form.size();
    while (state.arcs > 0) {
      const auto [character, target] = next_arc(state);
      if (character == U' ' || character == U'-') continue;
      form += character < 0x80 ? std::string(1, static_cast<char>(character)) : to_utf8({&character, 1});
      walk(target, form, prefixes, visit);
      form.resize(length);
    }
  }

  std::string file_;
  std::string bytes_;
  std::vector<std::vector<Reading>> classes_;
  /// Whether the file has the older form, in which the English dictionary is published.
  bool fixed_sizes_ = false;
  std::size_t root_ = 0;
};

}  // namespace

std::unique_ptr<Dela> load_dela_automaton(const std::filesystem::path& path) {
  return std::make_unique<DelaAutomaton>(path);
}

}  // namespace lexgrid
