#include "tests/models/tokenizer_cases.h"

#include <algorithm>
#include <array>
#include <set>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/text.h"
#include "datasets/catalogue.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

std::vector<std::string> awkward_parts() {
  return {" ",   " ",  "  ",   "\u00A0", "\u2009",    "\u200B", "\u00AD", "the",
          "The", "'s", "n't",  "ÉTÉ",    "e\u0301te", "İ",      "ΟΔΟΣ",   "ß",
          "ﬁ",   "½",  "1234", "日本",   "한국",      "🙂",     "$",      "…",
          "—",   "\"", "(",    ")",      "-",         "##",     "Ġ",      std::string(120, 'x') + "y "};
}

std::string glued_from(const std::vector<std::string>& parts, Random& random) {
  std::string glued;
  for (std::size_t count = random.below(8); count > 0; --count) glued += parts[random.below(parts.size())];
  return glued;
}

void run_tool(const char* script, const std::vector<std::string>& arguments) {
  std::string command = shell_word(python_program()) + ' ' + shell_word(source_folder() / "tools" / script);
  for (const std::string& argument : arguments) command += ' ' + shell_word(argument);
  const Finished finished = shell(command);
  if (finished.status != 0) throw Error("{} failed: {}", script, finished.errors);
}

}  // namespace

std::vector<Instance> awkward_instances() {
  const std::vector<std::string> parts = awkward_parts();
  Random random(11);
  std::vector<Instance> instances;
  for (int round = 0; round < 300; ++round) {
    const std::string before = glued_from(parts, random);
    instances.push_back(
        {"en", before + "vast" + glued_from(parts, random), "vast", Span{before.size(), before.size() + 4}});
  }
  return instances;
}

std::vector<Instance> public_instances() {
  std::vector<Instance> instances;
  for (const std::string& name : dataset_names()) {
    if (!name.starts_with("tsar") && !(name.starts_with("mlsp") && name.ends_with("trial"))) continue;
    for (Instance instance : public_dataset(name).instances) {
      instance.span = instance.span.value_or(Span{});
      instances.push_back(instance);
    }
  }
  return instances;
}

std::vector<std::string> public_sentences() {
  std::set<std::string> sentences;
  for (const Instance& instance : public_instances()) sentences.insert(instance.sentence);
  for (const fs::directory_entry& file : fs::directory_iterator(public_data() / "mlsp2024")) {
    if (!file.path().string().ends_with("_unlabelled.tsv")) continue;
    for (const std::string& line : split_list(contents_of(file), '\n')) sentences.emplace(split(line, '\t').front());
  }
  std::cout << sentences.size() << " public sentences\n";
  return {sentences.begin(), sentences.end()};
}

std::vector<std::string> awkward_texts(const std::vector<std::string>& extra) {
  std::vector<std::string> parts = awkward_parts();
  parts.insert(parts.end(), {"\n", "\n\n", "\r\n", "\t", "    ", "\u0085", "\x01", "'LL", "7,", "٣", "▁", "´", "``"});
  // They count twice, so that they often meet each other.
  for (int round = 0; round < 2; ++round) parts.insert(parts.end(), extra.begin(), extra.end());
  Random random(23);
  std::vector<std::string> texts(1500);
  for (std::string& text : texts) text = glued_from(parts, random);
  return texts;
}

TinyForm::TinyForm(const std::string& form) {
  // Only some of the awkward characters are in the vocabulary, so that the others are unknown.
  const TemporaryFolder input;
  std::string text = contents_of(source_folder() / "datasets/sample_en.tsv");
  for (int round = 0; round < 20; ++round) text += "ÉTÉ été 日本    1234 in 7, or 7, ½\n";
  run_tool("tiny_tokenizers.py", {form, input.write("text", text), path()});
}

void TinyForm::patch(const std::string& file, const nlohmann::json& changes) const {
  nlohmann::json contents = nlohmann::json::parse(contents_of(path() / file));
  contents.merge_patch(changes);
  write(file, contents.dump());
}

nlohmann::json ask_tokenizer_reference(const std::string& question, const nlohmann::json& request) {
  const TemporaryFolder folder;
  run_tool("tokenizer_reference.py", {question, folder.write("request", request.dump()), folder / "answer"});
  return nlohmann::json::parse(contents_of(folder / "answer"));
}

std::vector<TokenId> encode_as_markup(const TextTokenizer& tokenizer, std::string_view text) {
  return encode_marked(tokenizer, text, std::array{Span{0, text.size()}});
}

void expect_library_ids(const TextTokenizer& tokenizer, const fs::path& folder, const std::vector<std::string>& texts) {
  const nlohmann::json expected = ask_tokenizer_reference("library_ids", {{"folder", folder}, {"texts", texts}});
  std::vector<std::string> reordered;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::vector<TokenId> ids = encode_as_markup(tokenizer, texts[i]);
    const std::vector<TokenId> wanted = expected.at(i);
    if (ids == wanted) continue;
    ASSERT_THAT(ids, testing::UnorderedElementsAreArray(wanted)) << texts[i];
    reordered.push_back(texts[i]);
  }
  // Under Unigram the same pieces in another order have the same score, and rounding decides between them. lexgrid
  // rounds as SentencePiece does, in single precision, and the `tokenizers` library in double.
  const bool is_unigram = contents_of(folder / "tokenizer.json").find("\"unk_id\"") != std::string::npos;
  EXPECT_LE(reordered.size(), is_unigram ? 1 : 0) << testing::PrintToString(reordered);
}

void expect_plain_ids(const TextTokenizer& tokenizer, const std::string& question, const fs::path& folder,
                      const std::vector<std::string>& texts) {
  const nlohmann::json expected = ask_tokenizer_reference(question, {{"folder", folder}, {"texts", texts}});
  for (std::size_t i = 0; i < texts.size(); ++i)
    ASSERT_EQ(tokenizer.segmenter->encode(texts[i]), expected.at(i).get<std::vector<TokenId>>()) << texts[i];
}

}  // namespace lexgrid::test
