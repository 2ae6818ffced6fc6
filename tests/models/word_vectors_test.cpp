#include <fmt/ranges.h>

#include "core/text.h"
#include "datasets/catalogue.h"
#include "lexicon/vectors/neighbours.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

std::unique_ptr<WordVectors> vectors_in(const fs::path& path) {
  Reporter quiet;
  return load_word_vectors(path, quiet);
}

std::vector<std::string> nearest(const WordVectors& vectors, const NeighbourQuery& query, std::size_t count) {
  std::vector<std::string> words;
  const auto found = nearest_words(vectors, {&query, 1}, count);
  for (const Neighbour& neighbour : found.front()) words.push_back(vectors.word(neighbour.row));
  return words;
}

/// A folder with `model.bin` and `model.vec`, which fastText's own program trains on the sample.
class FastText : public testing::Test {
 protected:
  void SetUp() override {
    folder.write("corpus", sample_text());
    program("skipgram -input corpus -output model -dim 24 -bucket 5000 -minCount 1 -epoch 3 -lr 0.01 -thread 1 -t 1");
  }

  std::string in_folder(const std::string& command) const {
    const Finished finished = shell(fmt::format("cd {} && {}", shell_word(folder.path()), command));
    EXPECT_EQ(finished.status, 0) << finished.errors;
    return finished.output;
  }

  std::string program(const std::string& arguments) const {
    return in_folder(shell_word(built_program("fasttext")) + ' ' + arguments);
  }

  TemporaryFolder folder;
};

TEST_F(FastText, NeighboursAreThoseOfItsOwnProgram) {
  std::vector<NeighbourQuery> queries{{"unseenword"}, {"época"}, {"Smoking"}};
  for (const Instance& instance : sample_dataset().instances) queries.push_back({instance.target});
  std::string asked;
  for (const NeighbourQuery& query : queries) asked += query.front() + '\n';
  folder.write("queries", asked);
  const std::string answer = program("nn model.bin 10 < queries | sed 's/Query word? //'");
  const auto lines = split(trim(answer), '\n');
  ASSERT_EQ(lines.size(), 10 * queries.size());

  const auto vectors = vectors_in(folder / "model.bin");
  const auto found = nearest_words(*vectors, queries, 10);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Neighbour& ours = found.at(i / 10).at(i % 10);
    const auto theirs = split(lines[i], ' ');
    EXPECT_EQ(vectors->word(ours.row), theirs.at(0)) << queries[i / 10].front();
    EXPECT_NEAR(ours.cosine, std::stod(std::string(theirs.at(1))), 2e-6);
  }
}

TEST_F(FastText, ItsTextFormGivesTheSameNeighboursPackedOrNot) {
  in_folder("gzip -k model.vec");
  const auto binary = vectors_in(folder / "model.bin");
  for (const char* file : {"model.vec", "model.vec.gz"}) {
    const auto text = vectors_in(folder / file);
    EXPECT_EQ(text->size(), binary->size());
    EXPECT_EQ(nearest(*text, {"is", "the", "prohibited"}, 3), nearest(*binary, {"is", "the", "prohibited"}, 3));
    EXPECT_THAT(nearest(*text, {"unseenword"}, 3), IsEmpty());
  }
}

TEST_F(FastText, AModelThatIsCutAnywhereIsRefused) {
  const std::string whole = contents_of(folder / "model.bin");
  Random random(1);
  for (std::size_t round = 0; round < 60; ++round) {
    const std::size_t size = round < 20 ? round * 6 : random.below(round < 40 ? 9000 : whole.size());
    const fs::path path = folder.write("cut.bin", whole.substr(0, size));
    EXPECT_THAT(error_of([&] { check_word_vectors(path, "en"); }), HasSubstr("cut.bin is cut off")) << size;
  }
  in_folder("gzip -c model.vec | head -c 9000 > cut.vec.gz");
  EXPECT_THAT(error_of([&] { check_word_vectors(folder / "cut.vec.gz", "en"); }), HasSubstr("cut.vec.gz"));
}

TEST(TextVectors, AreTheSameHoweverTheyWereSaved) {
  const TemporaryFolder folder;
  for (const char* text :
       {"3 2\nbig 1 0\ntiny -1 0.1\nvast 3 1\n", "big 1 0\ntiny -1 1e-1\nvast 3 1",
        "\uFEFF3 2\r\nbig 1 0 \r\n\r\ntiny -1 0.1 \r\nvast 3 1 \r\n", "big\t1\t0\ntiny\t-1\t0.1\nvast\t3\t1\n"}) {
    EXPECT_THAT(nearest(*vectors_in(folder.write("v.vec", text)), {"big"}, 5), ElementsAre("vast", "tiny")) << text;
  }
}

TEST(TextVectors, SkipARowWithoutAWord) {
  const TemporaryFolder folder;
  Warnings warnings;
  const auto vectors = load_word_vectors(folder.write("v.vec", "3 2\nbig 1 0\n 1 0\nvast 3 1\n"), warnings);
  EXPECT_THAT(nearest(*vectors, {"big"}, 5), ElementsAre("vast"));
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("v.vec:3: the row has no word")));
}

TEST(TextVectors, RefuseWhatTheyWouldMisread) {
  const TemporaryFolder folder;
  const auto error_for = [&](const char* text) {
    return error_of([&] { check_word_vectors(folder.write("v.vec", text), "en"); });
  };
  EXPECT_THAT(error_for("big 1 0\nvast 3\n"), HasSubstr("v.vec:2: expected a word and 2 numbers, not 1"));
  EXPECT_THAT(error_for("big 1 0\nvast 3 1 2\n"), HasSubstr("v.vec:2: expected a word and 2 numbers, not 3"));
  EXPECT_THAT(error_for("big 1 0,5\n"), HasSubstr("v.vec:1: '0,5' is no number"));
  EXPECT_THAT(error_for("big 1 nan\n"), HasSubstr("v.vec:1: 'nan' is no number"));
  EXPECT_THAT(error_for("3 2\nbig 1 0\n"), HasSubstr("has 1 vector, but its first line says 3"));
  EXPECT_THAT(error_for(""), HasSubstr("holds no word vectors"));
}

/// A spaCy model's `vocab` folder of three rows. The keys are those that es_core_news_md has for these words.
class SpacyVocabulary : public testing::Test {
 protected:
  void SetUp() override {
    const std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (3, 2), }\n";
    const std::vector<float> numbers{-1, 0.5, 1, 0, 3, 1};
    matrix = std::string("\x93NUMPY\x01") + '\0' + static_cast<char>(header.size()) + '\0' + header;
    matrix.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float));
    add_key(0x7BAD67033C19FA56, 1);  // grande
    add_key(0x59F983C52D5A087D, 1);  // Grande
    add_key(0x10B87488D0076DB0, 2);  // enorme
    add_key(0x59D038F16D76885F, 0);  // pequeño
    add_key(0xCBEEFDAE72BA38B5, 2);  // descomunal
    folder.write("key2row", keys);
    folder.write("strings.json", R"(["Grande", "descomunal", "enorme", "grande", "peque\u00f1o", "NOUN"])");
    path = folder.write("vectors", matrix);
  }

  void add_key(std::uint64_t key, char row) {
    keys += '\xCF';
    for (unsigned byte = 8; byte-- > 0;) keys += static_cast<char>(key >> (8 * byte));
    keys += row;
  }

  std::string problem() const {
    return error_of([&] { check_word_vectors(path, "es"); });
  }

  TemporaryFolder folder;
  std::string matrix;
  /// The start of a MessagePack map of five entries.
  std::string keys = "\x85";
  fs::path path;
};

TEST_F(SpacyVocabulary, EveryWordHasAVectorButOnlyTheFirstOfARowIsANeighbour) {
  const auto vectors = vectors_in(path);
  EXPECT_THAT(vectors->vector_of("pequeño"), ElementsAre(-1, 0.5));
  EXPECT_THAT(vectors->vector_of("descomunal"), ElementsAre(3, 1));
  EXPECT_THAT(vectors->vector_of("NOUN"), ElementsAre(0, 0));
  EXPECT_THAT(nearest(*vectors, {"pequeño"}, 5), ElementsAre("enorme", "grande"));
  EXPECT_THAT(nearest(*vectors, {"Grande"}, 5), ElementsAre("enorme", "pequeño"));
  EXPECT_THAT(nearest(*vectors, {"descomunal"}, 5), ElementsAre("enorme", "grande", "pequeño"));
  EXPECT_THAT(word_vectors_companions(path), ElementsAre(folder / "key2row", folder / "strings.json"));
}

TEST_F(SpacyVocabulary, IsRefusedWhereAFileIsDamaged) {
  EXPECT_EQ(problem(), "(nothing was thrown)");
  for (std::size_t size = 6; size < matrix.size(); ++size) {
    folder.write("vectors", matrix.substr(0, size));
    EXPECT_THAT(problem(), HasSubstr(path.string())) << size;
  }
  folder.write("vectors", std::string(matrix).replace(matrix.find("(3, 2)"), 6, "(0, 0)"));
  EXPECT_THAT(problem(), HasSubstr("have no word vectors"));
  folder.write("vectors", std::string(matrix).replace(matrix.find("(3, 2)"), 6, "(2, 3)"));
  EXPECT_THAT(problem(), HasSubstr("key2row is damaged, or does not belong to the vectors"));

  folder.write("vectors", matrix);
  for (std::size_t size = 0; size < keys.size(); ++size) {
    folder.write("key2row", keys.substr(0, size));
    EXPECT_THAT(problem(), HasSubstr("key2row is damaged")) << size;
  }
  folder.write("key2row", "\x80");
  EXPECT_THAT(problem(), HasSubstr("key2row names no words"));
  folder.write("strings.json", "[1]");
  EXPECT_THAT(problem(), HasSubstr("strings.json is not a JSON list of words"));
}

TEST(WordVectors, OfAnotherLanguageAreRefused) {
  const TemporaryFolder folder;
  const char* spanish = "pero 1 0\ncuando 1 0\nhasta 1 0\ntiene 1 0\nmuy 1 0\nsus 1 0\n";
  const fs::path path = folder.write("mine.vec", spanish);
  EXPECT_NO_THROW(check_word_vectors(path, "es"));
  EXPECT_THAT(error_of([&] { check_word_vectors(path, "pt"); }), HasSubstr("are of the language 'es'"));
  EXPECT_THAT(error_of([&] { check_word_vectors(folder.write("cc.pt.300.vec", "a 1 0\n"), "es"); }),
              HasSubstr("holds vectors of the language 'pt'"));
}

TEST(WordVectors, AMaskedModelGivesThoseOfItsWholeWords) {
  const fs::path folder = hub_model("google-bert/bert-base-uncased");
  REQUIRE(!folder.empty(), "bert-base-uncased");
  const auto vectors = vectors_in(folder);
  EXPECT_THAT(nearest(*vectors, {"Huge"}, 5), AllOf(testing::Contains("enormous"), Not(testing::Contains("huge"))));
  EXPECT_FALSE(vectors->row_of("[MASK]"));
  EXPECT_THAT(error_of([&] { check_word_vectors(folder, "es"); }), HasSubstr("are of the language 'en'"));
  EXPECT_THAT(error_of([&] { check_word_vectors(folder, "fr"); }), HasSubstr("are of the language 'en'"));
}

}  // namespace
}  // namespace lexgrid::test
