#include <algorithm>
#include <array>
#include <cstring>
#include <unordered_map>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/io/files.h"
#include "core/text.h"
#include "lexicon/vectors/sources.h"

// A spaCy model's `vocab` folder has the NumPy array `vectors`, the map `key2row` from a word's hash to its row, and
// the words in `strings.json`. The map lists the commonest words first, and many words share a row.
namespace lexgrid {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view numpy_magic = "\x93NUMPY";
constexpr std::size_t max_companion_bytes = std::size_t{1} << 30U;

/// Returns spaCy's key for a word: MurmurHash64A of its UTF-8, with the seed 1.
std::uint64_t key_of(std::string_view word) {
  constexpr std::uint64_t factor = 0xC6A4A7935BD1E995;
  constexpr unsigned shift = 47;
  std::uint64_t state = 1 ^ (word.size() * factor);
  while (!word.empty()) {
    std::uint64_t block = 0;
    const std::size_t size = std::min(word.size(), sizeof block);
    std::memcpy(&block, word.data(), size);
    word.remove_prefix(size);
    if (size == sizeof block) {
      block *= factor;
      block = (block ^ (block >> shift)) * factor;
    }
    state = (state ^ block) * factor;
  }
  state = (state ^ (state >> shift)) * factor;
  return state ^ (state >> shift);
}

struct Matrix {
  /// Where the numbers begin in the file.
  std::size_t offset = 0;
  std::size_t rows = 0;
  std::size_t width = 0;
};

Matrix read_header(const File& file, const fs::path& path) {
  // The magic and two bytes of the version come before the header's length.
  std::array<char, 10> start{};
  file.read_at(0, start);
  std::uint16_t length = 0;
  std::memcpy(&length, &start[8], sizeof length);
  std::string header(length, '\0');
  file.read_at(start.size(), header);

  constexpr std::string_view opening = "{'descr': '<f4', 'fortran_order': False, 'shape': (";
  const std::string shape =
      header.starts_with(opening) ? header.substr(opening.size(), header.find(')') - opening.size()) : "";
  const auto sides = split(shape, ',');
  const auto side = [&](std::size_t i) { return parse_number<std::uint32_t>(trim(sides[i])).value_or(0); };
  if (sides.size() != 2 || side(0) == 0 || side(1) == 0) {
    throw Error("{} holds no matrix of 32-bit floats; spaCy's 'sm' models have no word vectors", path.string());
  }
  const Matrix matrix{start.size() + header.size(), side(0), side(1)};
  if ((file.size() - matrix.offset) / sizeof(float) / matrix.width < matrix.rows) {
    throw Error("{} is cut off", path.string());
  }
  return matrix;
}

/// Reads a MessagePack map of unsigned integers. nlohmann's reader takes only strings as keys.
class KeyReader {
 public:
  explicit KeyReader(const fs::path& path) : path_(path), bytes_(read_file(path, max_companion_bytes)) {}

  std::uint64_t map_size() {
    const std::uint64_t type = big_endian(1);
    if (type >= 0x80 && type <= 0x8F) return type - 0x80;
    if (type != 0xDE && type != 0xDF) fail();
    return big_endian(type == 0xDE ? 2 : 4);
  }

  std::uint64_t number() {
    const std::uint64_t type = big_endian(1);
    if (type < 0x80) return type;
    if (type < 0xCC || type > 0xCF) fail();
    return big_endian(std::size_t{1} << (type - 0xCC));
  }

  [[noreturn]] void fail() const {
    throw Error("{} is damaged, or does not belong to the vectors beside it", path_.string());
  }

 private:
  std::uint64_t big_endian(std::size_t size) {
    if (size > bytes_.size() - next_) fail();
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) value = (value << 8U) | static_cast<unsigned char>(bytes_[next_++]);
    return value;
  }

  fs::path path_;
  std::string bytes_;
  std::size_t next_ = 0;
};

std::unordered_map<std::uint64_t, std::string> read_spellings(const fs::path& path) {
  auto strings = nlohmann::json::parse(read_file(path, max_companion_bytes), nullptr, false);
  if (!strings.is_array() || !std::ranges::all_of(strings, &nlohmann::json::is_string)) {
    throw Error("{} is not a JSON list of words", path.string());
  }
  std::unordered_map<std::uint64_t, std::string> spellings;
  for (const auto& string : strings) {
    const auto& word = string.get_ref<const std::string&>();
    if (!trim(word).empty() && word.find_first_of("\t\n") == std::string::npos) spellings.emplace(key_of(word), word);
  }
  return spellings;
}

struct Entry {
  std::string word;
  std::size_t matrix_row = 0;
};

/// Returns every word that has a vector, the commonest first.
std::vector<Entry> read_entries(const fs::path& path, const Matrix& matrix) {
  const auto companions = spacy_companions(path);
  KeyReader keys(companions[0]);
  const auto spellings = read_spellings(companions[1]);
  std::vector<Entry> entries;
  for (std::uint64_t left = keys.map_size(); left > 0; --left) {
    const auto spelling = spellings.find(keys.number());
    const std::uint64_t row = keys.number();
    if (row >= matrix.rows) keys.fail();
    if (spelling != spellings.end()) entries.push_back({spelling->second, row});
  }
  if (entries.empty()) throw Error("{} names no words; floret vectors cannot be read", companions[0].string());
  return entries;
}

/// The vocabulary has the commonest word of each row, since the others would tie with it as neighbours.
class SpacyVectors : public WordVectors {
 public:
  explicit SpacyVectors(const fs::path& path) {
    const File file(path, File::Mode::read);
    const Matrix matrix = read_header(file, path);
    std::unordered_map<std::size_t, std::size_t> places;
    for (const Entry& entry : read_entries(path, matrix)) {
      const auto [place, is_new] = places.try_emplace(entry.matrix_row, vocabulary_.size());
      if (is_new) vocabulary_.push_back(entry);
      rows_.emplace(entry.word, place->second);
    }
    width_ = matrix.width;
    table_.resize(matrix.rows * width_);
    file.read_at(matrix.offset, {reinterpret_cast<char*>(table_.data()), table_.size() * sizeof(float)});
  }

  std::size_t width() const override { return width_; }
  std::size_t size() const override { return vocabulary_.size(); }
  std::string word(std::size_t row) const override { return vocabulary_[row].word; }

  std::optional<std::size_t> row_of(const std::string& word) const override {
    const auto found = rows_.find(word);
    return found == rows_.end() ? std::nullopt : std::optional(found->second);
  }

  bool borrows_row(const std::string& word) const override {
    const auto row = row_of(word);
    return row && lowercase(word) != lowercase(vocabulary_[*row].word);
  }

  void copy_row(std::size_t row, std::span<float> vector) const override {
    std::ranges::copy(std::span(table_).subspan(vocabulary_[row].matrix_row * width_, width_), vector.begin());
  }

  std::vector<float> vector_of(const std::string& word) const override {
    std::vector<float> vector(width_);
    if (const auto row = row_of(word)) copy_row(*row, vector);
    return vector;
  }

 private:
  std::size_t width_ = 0;
  std::vector<float> table_;
  std::vector<Entry> vocabulary_;
  std::unordered_map<std::string, std::size_t> rows_;
};

}  // namespace

bool is_spacy_vectors(const fs::path& path) {
  if (!fs::is_regular_file(path)) return false;
  std::string start(numpy_magic.size(), '\0');
  File(path, File::Mode::read).read_some(start);
  return start == numpy_magic;
}

std::vector<fs::path> spacy_companions(const fs::path& path) {
  return {path.parent_path() / "key2row", path.parent_path() / "strings.json"};
}

std::unique_ptr<WordVectors> load_spacy_vectors(const fs::path& path) {
  return std::make_unique<SpacyVectors>(path);
}

std::vector<std::string> scan_spacy_vectors(const fs::path& path, std::size_t count) {
  const auto entries = read_entries(path, read_header(File(path, File::Mode::read), path));
  std::vector<std::string> first;
  for (const Entry& entry : std::span(entries).first(std::min(count, entries.size()))) first.push_back(entry.word);
  return first;
}

}  // namespace lexgrid
