#include "core/cache/memo.h"

#include <algorithm>

#include "core/cache/digest.h"
#include "core/error.h"
#include "core/io/files.h"
#include "core/io/text_file.h"
#include "core/text.h"

// One file for each instance, which only grows. A line is a checksum, a word, a tab and its answer, so a line that a
// crash or another writer has torn is passed over.
namespace lexgrid {
namespace {

constexpr std::size_t checksum_length = 8;

std::string checksum(std::string_view entry) {
  return sha256(entry).substr(0, checksum_length);
}

}  // namespace

Memo::Answer::Answer(std::string_view written) : text(written), number(parse_number<double>(written).value_or(0)) {}

Memo::Memo(const Runtime& runtime, std::string key, std::string stage, const char* folder)
    : runtime_(runtime), key_(std::move(key)), stage_(std::move(stage)), folder_(folder) {
  if (runtime.compute().precision != full_precision) key_ += runtime.compute().precision;
}

Memo::Page& Memo::page_of(const Instance& instance) {
  KeyBuilder subject(key_);
  subject.add(instance.language).add(instance.target);
  subject.add(instance.span ? instance.before() : instance.sentence).add(instance.sentence);
  const auto [place, is_new] = pages_.try_emplace(subject.fields());
  Page& page = place->second;
  if (!is_new) return page;

  const std::string key = subject.finish();
  page.file = runtime_.cache() / folder_ / key.substr(0, 2) / key;
  if (std::error_code unreadable; !std::filesystem::exists(page.file, unreadable)) return page;
  const std::string bytes = read_file(page.file, max_text_bytes);
  for (const std::string_view line : split(bytes, '\n')) {
    const std::string_view entry = line.substr(std::min(checksum_length, line.size()));
    if (!line.starts_with(checksum(entry))) continue;
    const std::size_t tab = entry.find('\t');
    page.answers.insert_or_assign(std::string(entry.substr(0, tab)), Answer(entry.substr(tab + 1)));
  }
  return page;
}

void Memo::add(Page& page, std::span<const std::string> words, const Compute& compute) {
  std::vector<std::string> missing;
  for (const std::string& word : words) {
    if (!page.answers.contains(word) && std::ranges::find(missing, word) == missing.end()) missing.push_back(word);
  }
  const Stage stage(runtime_.reporter(), stage_);
  const std::vector<std::string> computed = compute(missing);
  std::string lines;
  for (std::size_t i = 0; i < missing.size(); ++i) {
    page.answers.emplace(missing[i], computed.at(i));
    const std::string entry = missing[i] + '\t' + computed[i];
    lines += '\n' + checksum(entry) + entry;
  }
  try {
    if (writable_) create_folder(page.file.parent_path());
    if (writable_) File(page.file, File::Mode::append).write(lines);
  } catch (const Error& error) {
    writable_ = false;
    runtime_.reporter().warn(fmt::format("{}; the run goes on, but this work is not cached", error.what()));
  }
}

std::vector<const Memo::Answer*> Memo::look_up(const Instance& instance, std::span<const std::string> words,
                                               const Compute& compute) {
  Page& page = page_of(instance);
  std::vector<const Answer*> found;
  found.reserve(words.size());
  for (const std::string& word : words) {
    const auto known = page.answers.find(word);
    if (known == page.answers.end()) add(page, words, compute);
    found.push_back(known == page.answers.end() ? &page.answers.at(word) : &known->second);
  }
  return found;
}

std::vector<std::string> Memo::answers(const Instance& instance, std::span<const std::string> words,
                                       const Compute& compute) {
  std::vector<std::string> texts(words.size());
  std::ranges::transform(look_up(instance, words, compute), texts.begin(), &Answer::text);
  return texts;
}

std::vector<double> Memo::numbers(const Instance& instance, std::span<const std::string> words,
                                  const std::function<std::vector<double>(std::span<const std::string>)>& compute) {
  const auto as_text = [&](std::span<const std::string> fresh) {
    std::vector<std::string> written;
    for (const double number : compute(fresh)) written.push_back(fmt::to_string(number));
    return written;
  };
  std::vector<double> found(words.size());
  std::ranges::transform(look_up(instance, words, as_text), found.begin(), &Answer::number);
  return found;
}

std::optional<std::string> Memo::find(const Instance& instance, const std::string& name) {
  const auto& known = page_of(instance).answers;
  const auto found = known.find(name);
  return found == known.end() ? std::nullopt : std::optional(found->second.text);
}

void Memo::store(const Instance& instance, const std::string& answer, const std::string& name) {
  page_of(instance).answers.erase(name);
  answers(instance, {&name, 1}, [&](auto /*words*/) { return std::vector{answer}; });
}

}  // namespace lexgrid
