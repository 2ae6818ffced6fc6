#include "models/trained_file.h"

#include <nlohmann/json.hpp>

#include "core/cache/digest.h"
#include "core/error.h"
#include "core/io/files.h"
#include "core/text.h"

// Three lines, then the model: the signature with the format, the SHA-256 of all that follows it, and JSON.
namespace lexgrid {
namespace {

constexpr std::string_view signature = "lexgrid trained model, format ";
constexpr std::size_t max_bytes = std::size_t{2} << 30U;

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

}  // namespace

void TrainedFile::write(const std::filesystem::path& path) const {
  const nlohmann::json header{{"kind", kind}, {"language", language}, {"report", report}};
  const std::string rest = header.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n' + model;
  write_atomically(path, fmt::format("{}{}\n{}\n{}", signature, format, sha256(rest), rest));
}

TrainedFile TrainedFile::read(const std::filesystem::path& path, const std::string& kind, const std::string& language) {
  const std::string bytes = read_file(path, max_bytes);
  std::string_view rest = bytes;
  if (!rest.starts_with(signature)) throw Error("{} is not a file that 'lexgrid train {}' wrote", path.string(), kind);
  if (const auto found = parse_number<std::size_t>(take_line(rest).substr(signature.size())); found > format) {
    throw Error("{} comes from a newer lexgrid: it has format {}, and this one reads up to {}", path.string(),
                found.value_or(0), format);
  }
  if (const std::string_view digest = take_line(rest); digest != sha256(rest)) {
    throw Error("{} is damaged; train it again, or copy it again as a binary file", path.string());
  }
  const auto header = nlohmann::json::parse(take_line(rest));
  TrainedFile file{header.at("kind"), header.at("language"), header.at("report"), std::string(rest)};
  if (file.kind != kind) throw Error("{} is from 'lexgrid train {}', not from '{}'", path.string(), file.kind, kind);
  if (!language.empty() && file.language != language) {
    throw Error("{} was trained for the language '{}', but the dataset's is '{}'", path.string(), file.language,
                language);
  }
  return file;
}

}  // namespace lexgrid
