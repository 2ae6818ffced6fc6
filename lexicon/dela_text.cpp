#include <algorithm>

#include "core/error.h"
#include "core/io/text_file.h"
#include "core/text.h"
#include "lexicon/dela.h"

// DELAF text: lines of `form,lemma.CODES/comment`, in which an empty lemma is the form.
namespace lexgrid {
namespace {

class DelaText : public Dela {
 public:
  explicit DelaText(const std::filesystem::path& path) : text_(read_text(path, resource_encoding())) {
    std::size_t number = 0;
    for (const std::string_view whole : split(text_, '\n')) {
      ++number;
      const std::string_view line = trim(whole);
      if (line.empty() || line.starts_with('/')) continue;
      const std::size_t comma = find_unescaped(line, ',');
      const std::size_t stop =
          comma == std::string_view::npos ? std::string_view::npos : find_unescaped(line, '.', comma);
      if (comma == 0 || stop == std::string_view::npos || stop + 1 == line.size()) {
        throw Error(Location{path.string(), number}, "expected an entry such as 'houses,house.N:p', not '{}'",
                    abbreviate(line));
      }
      lines_.push_back({unescape(trim(line.substr(0, comma))), line.substr(comma + 1)});
    }
    if (lines_.empty()) throw Error("{} holds no entries", path.string());
    std::ranges::stable_sort(lines_, {}, &Line::form);
  }

  std::vector<DelaEntry> entries(const std::string& form) const override {
    std::vector<DelaEntry> found;
    for (const Line& line : std::ranges::equal_range(lines_, form, {}, &Line::form)) {
      const std::string_view codes = line.rest.substr(find_unescaped(line.rest, '.') + 1);
      found.push_back(DelaEntry::make(line.lemma(), trim(codes.substr(0, find_unescaped(codes, '/')))));
    }
    return found;
  }

  void for_each_simple_word(const Visit& visit) const override {
    for (const Line& line : lines_) {
      if (line.form.find_first_of(" -") == std::string_view::npos) visit(line.form, line.lemma());
    }
  }

 private:
  struct Line {
    std::string form;
    /// The part of the line after the comma.
    std::string_view rest;

    std::string lemma() const {
      const std::string_view written = trim(rest.substr(0, find_unescaped(rest, '.')));
      return written.empty() ? form : unescape(written);
    }
  };

  std::string text_;
  std::vector<Line> lines_;
};

}  // namespace

std::unique_ptr<Dela> load_dela_text(const std::filesystem::path& path) {
  return std::make_unique<DelaText>(path);
}

}  // namespace lexgrid
