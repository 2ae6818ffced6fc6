#include <algorithm>
#include <fstream>

#include <args.h>
#include <densematrix.h>
#include <dictionary.h>
#include <vector.h>

#include "core/error.h"
#include "core/io/files.h"
#include "lexicon/vectors/sources.h"

// fastText's own parts read the file, but not its FastText class: that would also hold the output matrix, and a
// second copy of every word's vector once neighbours are asked for.
namespace lexgrid {
namespace {

constexpr std::int32_t magic_number = 793712314;
constexpr std::int32_t newest_version = 12;

template <typename Number>
Number read(std::istream& file) {
  Number number{};
  file.read(reinterpret_cast<char*>(&number), sizeof number);
  return number;
}

std::shared_ptr<fasttext::Args> read_arguments(std::istream& file, const std::filesystem::path& path) {
  const auto magic = read<std::int32_t>(file);
  const auto version = read<std::int32_t>(file);
  if (magic != magic_number || version > newest_version) {
    throw Error("{} is not a fastText model of a known version; word2vec's binary form must be saved as text",
                path.string());
  }
  auto arguments = std::make_shared<fasttext::Args>();
  arguments->load(file);
  if (version == 11 && arguments->model == fasttext::model_name::sup) arguments->maxn = 0;  // As fastText does.
  return arguments;
}

/// Checks the whole file first. The library trusts its input, and would loop for ever or read out of bounds on a
/// damaged one.
std::vector<std::string> scan(std::istream& file, const std::filesystem::path& path, std::size_t count) {
  const auto arguments = read_arguments(file, path);
  const auto entries = read<std::int32_t>(file);
  const auto words = read<std::int32_t>(file);
  const auto labels = read<std::int32_t>(file);
  read<std::int64_t>(file);
  const auto pruned = read<std::int64_t>(file);
  const bool sound = words > 0 && labels >= 0 && entries == std::int64_t{words} + labels && arguments->dim > 0 &&
                     arguments->minn >= 0 && arguments->maxn >= 0 && arguments->bucket >= (arguments->maxn > 0 ? 1 : 0);
  if (!sound) throw Error("{} is damaged: its header describes no model", path.string());

  std::vector<std::string> first;
  std::string word;
  for (std::int32_t entry = 0; entry < entries; ++entry) {
    std::getline(file, word, '\0');
    read<std::int64_t>(file);
    read<std::int8_t>(file);
    if (first.size() < count) first.push_back(word);
  }
  if (pruned >= 0 || read<std::int8_t>(file) != 0) {
    throw Error("{} is quantized; use the .bin that it was made from", path.string());
  }

  const auto size = static_cast<std::int64_t>(std::filesystem::file_size(path));
  const auto skip_matrix = [&] {
    const auto rows = read<std::int64_t>(file);
    const std::int64_t row_bytes = arguments->dim * std::int64_t{sizeof(float)};
    if (read<std::int64_t>(file) != arguments->dim || rows < 0) throw Error("{} is damaged", path.string());
    if (rows > (size - file.tellg()) / row_bytes) throw Error("{} is cut off", path.string());
    file.seekg(rows * row_bytes, std::ios::cur);
    return rows;
  };
  if (skip_matrix() != std::int64_t{words} + arguments->bucket) throw Error("{} is damaged", path.string());
  read<std::int8_t>(file);
  skip_matrix();
  return first;
}

std::ifstream open(const std::filesystem::path& path) {
  const File readable(path, File::Mode::read);
  std::ifstream file(path, std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  return file;
}

class FastTextModel : public WordVectors {
 public:
  FastTextModel(std::istream& file, const std::filesystem::path& path) : dictionary_(read_arguments(file, path), file) {
    read<std::int8_t>(file);
    input_.load(file);
  }

  std::size_t width() const override { return static_cast<std::size_t>(input_.cols()); }
  std::size_t size() const override { return static_cast<std::size_t>(dictionary_.nwords()); }
  std::string word(std::size_t row) const override { return dictionary_.getWord(static_cast<std::int32_t>(row)); }

  std::optional<std::size_t> row_of(const std::string& word) const override {
    const std::int32_t id = dictionary_.getId(word);
    return id >= 0 && id < dictionary_.nwords() ? std::optional<std::size_t>(id) : std::nullopt;
  }

  void copy_row(std::size_t row, std::span<float> vector) const override {
    mean(dictionary_.getSubwords(static_cast<std::int32_t>(row)), vector);
  }

  std::vector<float> vector_of(const std::string& word) const override {
    std::vector<float> vector(width());
    const bool is_label = dictionary_.getId(word) >= dictionary_.nwords();
    if (!is_label) mean(dictionary_.getSubwords(word), vector);
    return vector;
  }

 private:
  void mean(const std::vector<std::int32_t>& subwords, std::span<float> vector) const {
    fasttext::Vector sum(input_.cols());
    sum.zero();
    for (const std::int32_t subword : subwords) input_.addRowToVector(sum, subword);
    if (!subwords.empty()) sum.mul(static_cast<float>(1.0 / static_cast<double>(subwords.size())));
    std::copy_n(sum.data(), vector.size(), vector.begin());
  }

  fasttext::Dictionary dictionary_;
  fasttext::DenseMatrix input_;
};

}  // namespace

bool is_fasttext_model(const std::filesystem::path& path) {
  if (path.string().ends_with(".bin.gz")) throw Error("{} is packed; unpack it with gunzip", path.string());
  std::ifstream file(path, std::ios::binary);
  return read<std::int32_t>(file) == magic_number || path.extension() == ".bin";
}

std::vector<std::string> scan_fasttext_model(const std::filesystem::path& path, std::size_t count) {
  std::ifstream file = open(path);
  try {
    return scan(file, path, count);
  } catch (const std::ios::failure&) {
    throw Error("{} is cut off", path.string());
  }
}

std::unique_ptr<WordVectors> load_fasttext_model(const std::filesystem::path& path) {
  scan_fasttext_model(path, 0);
  std::ifstream file = open(path);
  return std::make_unique<FastTextModel>(file, path);
}

}  // namespace lexgrid
