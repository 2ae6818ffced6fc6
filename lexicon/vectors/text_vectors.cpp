#include <algorithm>
#include <cmath>
#include <deque>
#include <unordered_map>

#include "core/io/large_file.h"
#include "core/io/rows/row_warnings.h"
#include "core/text.h"
#include "lexicon/vectors/sources.h"

// fastText's and word2vec's text form, and GloVe's, which lacks the header.
namespace lexgrid {
namespace {

using Visit = std::function<void(std::string_view word, std::span<const float> vector)>;

/// Only a space or a tab splits: fastText's words may hold any other white space.
void split_cells(std::string_view line, std::vector<std::string_view>& cells) {
  cells.clear();
  const auto is_gap = [](char byte) { return byte == ' ' || byte == '\t'; };
  const auto* start = std::ranges::find_if_not(line, is_gap);
  while (start != line.end()) {
    const auto* const end = std::find_if(start, line.end(), is_gap);
    cells.emplace_back(start, end);
    start = std::find_if_not(end, line.end(), is_gap);
  }
}

/// A few of GloVe's words hold spaces, so the numbers are counted from the end. Returns the word.
std::string_view parse_row(std::span<const std::string_view> cells, std::span<float> vector, const Location& location) {
  const std::size_t word_cells = cells.size() - std::min(cells.size(), vector.size());
  if (word_cells == 0 || (word_cells > 1 && parse_number<double>(cells[word_cells - 1]))) {
    throw Error(location, "expected a word and {}, not {}", counted(vector.size(), "number"), cells.size() - 1);
  }
  for (std::size_t i = 0; i < vector.size(); ++i) {
    const std::string_view cell = cells[word_cells + i];
    vector[i] = static_cast<float>(parse_number<double>(cell).value_or(NAN));
    if (!std::isfinite(vector[i])) {
      throw Error(location,
                  "'{}' is no number; word vectors are UTF-8 lines of a word and its numbers, split by spaces",
                  abbreviate(repair_utf8(cell)));
    }
  }
  return {cells.front().begin(), cells[word_cells - 1].end()};
}

struct FirstLine {
  /// The number of vectors, which is set only if the first line is a header.
  std::optional<std::size_t> rows;
  std::size_t width = 0;
};

FirstLine read_first_line(std::span<const std::string_view> cells, const Location& location) {
  constexpr std::size_t max_width = 65'536;
  const auto stated = cells.size() == 2 ? parse_number<std::size_t>(cells[1]) : std::nullopt;
  const auto rows = stated ? parse_number<std::size_t>(cells[0]) : std::nullopt;
  const std::size_t width = rows ? stated.value_or(0) : cells.size() - 1;
  if (width < 2 || width > max_width) {
    throw Error(location, "expected a word and 2 to {} numbers, split by spaces, or a header such as '2000000 300'",
                max_width);
  }
  return {rows, width};
}

void for_each_vector(const std::filesystem::path& path, Reporter& reporter, const Visit& visit) {
  RowWarnings blank_words(reporter);
  std::vector<std::string_view> cells;
  std::vector<float> vector;
  std::optional<std::size_t> promised;
  std::size_t rows = 0;
  for_each_line(path, [&](std::string_view line, const Location& location) {
    split_cells(line, cells);
    if (cells.empty()) return;
    if (vector.empty()) {
      const FirstLine first = read_first_line(cells, location);
      promised = first.rows;
      vector.resize(first.width);
      if (promised) return;
    }
    const bool lacks_word = cells.size() == vector.size() && line.data() != cells.front().data();
    if (lacks_word) {
      blank_words.add(location, "the row has no word, so it is skipped");
    } else {
      visit(parse_row(cells, vector, location), vector);
    }
    ++rows;
  });
  if (rows == 0) throw Error("{} holds no word vectors", path.string());
  if (promised && rows != promised) {
    throw Error("{} has {}, but its first line says {}; if it was shortened on purpose, correct or remove that line",
                path.string(), counted(rows, "vector"), *promised);
  }
}

class TextVectors : public WordVectors {
 public:
  TextVectors(const std::filesystem::path& path, Reporter& reporter) {
    for_each_vector(path, reporter, [&](std::string_view word, std::span<const float> vector) {
      if (rows_.contains(word)) return;
      rows_.emplace(entries_.emplace_back(std::string(word), std::vector(vector.begin(), vector.end())).word,
                    rows_.size());
    });
  }

  std::size_t width() const override { return entries_.front().vector.size(); }
  std::size_t size() const override { return entries_.size(); }
  std::string word(std::size_t row) const override { return entries_[row].word; }

  std::optional<std::size_t> row_of(const std::string& word) const override {
    const auto found = rows_.find(word);
    return found == rows_.end() ? std::nullopt : std::optional(found->second);
  }

  void copy_row(std::size_t row, std::span<float> vector) const override {
    std::ranges::copy(entries_[row].vector, vector.begin());
  }

  std::vector<float> vector_of(const std::string& word) const override {
    const auto row = row_of(word);
    return row ? entries_[*row].vector : std::vector<float>(width());
  }

 private:
  struct Entry {
    std::string word;
    std::vector<float> vector;
  };

  /// A deque never moves what it holds, so growing needs no second copy and the views below stay valid.
  std::deque<Entry> entries_;
  std::unordered_map<std::string_view, std::size_t> rows_;
};

}  // namespace

std::unique_ptr<WordVectors> load_text_vectors(const std::filesystem::path& path, Reporter& reporter) {
  return std::make_unique<TextVectors>(path, reporter);
}

std::vector<std::string> scan_text_vectors(const std::filesystem::path& path, std::size_t count) {
  std::vector<std::string> first;
  Reporter quiet;
  for_each_vector(path, quiet, [&](std::string_view word, std::span<const float> /*vector*/) {
    if (first.size() < count) first.emplace_back(word);
  });
  return first;
}

}  // namespace lexgrid
