#include "lexicon/paraphrase_pairs.h"

#include "core/io/large_file.h"
#include "core/io/packed_file.h"
#include "core/io/rows/table.h"
#include "core/io/text_file.h"
#include "core/text.h"

namespace lexgrid {
namespace {

constexpr std::string_view bars = "|||";

std::string pair_key(std::string_view phrase, std::string_view paraphrase) {
  return caseless(trim(phrase)) + '\t' + caseless(trim(paraphrase));
}

bool is_ppdb(const std::filesystem::path& path) {
  return unpacked_start(path).find(bars) != std::string::npos;
}

}  // namespace

ParaphrasePairs::ParaphrasePairs(const std::filesystem::path& path) {
  is_ppdb(path) ? read_ppdb(path) : read_rows(path);
  if (pairs_.empty()) throw Error("{} holds no paraphrases", path.string());
}

void ParaphrasePairs::read_ppdb(const std::filesystem::path& path) {
  for_each_line(path, [&](std::string_view line, const Location& location) {
    std::vector<std::string_view> fields;
    for (std::size_t start = 0; start <= line.size() && fields.size() < 3;
         start += fields.back().size() + bars.size()) {
      fields.push_back(line.substr(start, line.find(bars, start) - start));
    }
    if (fields.size() == 1 && trim(repair_utf8(line)).empty()) return;
    if (fields.size() < 3) {
      throw Error(location, "expected '[JJ] ||| phrase ||| paraphrase', not '{}'", abbreviate(repair_utf8(line)));
    }
    pairs_.insert(pair_key(repair_utf8(fields[1]), repair_utf8(fields[2])));
  });
}

void ParaphrasePairs::read_rows(const std::filesystem::path& path) {
  for (const auto& [number, cells, width] : read_table(path, resource_encoding()).lines) {
    if (cells.size() == 1 && pairs_.empty()) continue;  // A title.
    if (cells.size() != 2) {
      throw Error(Location{path.string(), number}, "expected a phrase and a paraphrase, but the row has {}",
                  counted(cells.size(), "cell"));
    }
    pairs_.insert(pair_key(unwrap(cells[0]), unwrap(cells[1])));
  }
}

bool ParaphrasePairs::lists(std::string_view phrase, std::string_view paraphrase) const {
  return pairs_.contains(pair_key(phrase, paraphrase));
}

}  // namespace lexgrid
