#include "models/model_store.h"

#include <boost/algorithm/string/replace.hpp>

#include "core/error.h"
#include "models/bert_score.h"
#include "models/generation/text_model.h"
#include "models/masked_model.h"
#include "models/model_folder.h"
#include "models/word_encoder.h"
#include "models/word_scorer.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/standalone.h"

namespace lexgrid::test {
namespace {

class BorrowedModels : public testing::Test {
 protected:
  struct Notes : Reporter {
    void note(const std::string& message) override { all.push_back(message); }
    std::vector<std::string> all;
  };

  void SetUp() override { REQUIRE_PYTHON(); }

  static Resource tiny(const std::string& name) { return {name, tiny_model(name), {}, "digest of " + name}; }

  /// The tiny BERT, in which the tensors whose names hold `part` cannot be found.
  Resource bert_without(const std::string& part) const {
    workspace.copy_model(tiny_model("bert"), "model");
    const std::string weights = contents_of(tiny_model("bert") / safetensors_file);
    workspace.write(std::string("model/") + safetensors_file,
                    boost::replace_all_copy(weights, part, 'x' + part.substr(1)));
    return {"model", workspace / "model", {}, "digest"};
  }

  Workspace workspace;
  Notes notes;
  Runtime runtime{{}, {}, notes};
  const std::vector<Prompt> prompts{{{}, {}, "A ", " hall."}};
  const std::vector<WordInContext> texts{{"A ", "vast", " hall."}};
};

TEST_F(BorrowedModels, AViewReadsNothingUntilItIsCalled) {
  const Resource absent{"absent", workspace / "absent"};
  const MaskedModel masked(runtime, absent);
  const WordScorer scorer(runtime, absent);
  const WordEncoder encoder(runtime, absent, 1, 1);
  const BertScorer bert_scorer(runtime, absent, 0);
  const TextModel writer(runtime, absent);
  EXPECT_THAT(notes.all, IsEmpty());
  EXPECT_THAT(error_of([&] { masked.load(); }), HasSubstr("absent/config.json"));
}

TEST_F(BorrowedModels, OneLoadServesEveryViewAndChangesNoResult) {
  const Resource bert = tiny("bert");
  const auto low = Standalone<WordEncoder>(bert.path, {}, 1, 1)->word_means(texts);
  EXPECT_EQ(WordEncoder(runtime, bert, 1, 1).word_means(texts), low);
  EXPECT_EQ(BertScorer(runtime, bert, 2).f1(texts[0], texts),
            Standalone<BertScorer>(bert.path, {}, 2)->f1(texts[0], texts));
  EXPECT_TRUE(MaskedModel(runtime, bert).predict(prompts, 9, {}) ==
              Standalone<MaskedModel>(bert.path)->predict(prompts, 9, {}));
  EXPECT_EQ(WordScorer(runtime, bert).read(prompts, 2), Standalone<WordScorer>(bert.path)->read(prompts, 2));
  EXPECT_EQ(WordEncoder(runtime, bert, 1, 1).word_means(texts), low);
  EXPECT_THAT(notes.all, ElementsAre("loading model bert"));
}

TEST_F(BorrowedModels, AModelIsKnownByItsDigestOrElseByItsPath) {
  Resource renamed = tiny("bert");
  renamed.name = "other";
  for (const Resource& model : {tiny("bert"), renamed, {"a", tiny_model("bert")}, {"b", tiny_model("roberta")}})
    MaskedModel(runtime, model).load();
  EXPECT_THAT(notes.all, ElementsAre("loading model bert", "loading model a", "loading model b"));
}

TEST_F(BorrowedModels, DropFreesEveryPrecisionOfOneModel) {
  Runtime& int8 = runtime.at_precision("int8");
  ModelStore& store = model_store(runtime);
  ASSERT_EQ(&model_store(int8), &store);
  const std::weak_ptr full = store.masked_model(runtime, tiny("bert"));
  const std::weak_ptr quantised = store.masked_model(int8, tiny("bert"));
  const std::weak_ptr other = store.text_model(runtime, tiny("bart"));
  EXPECT_NE(full.lock(), quantised.lock());

  store.drop("digest of nothing");
  EXPECT_FALSE(full.expired());
  store.drop("digest of bert");
  EXPECT_TRUE(full.expired());
  EXPECT_TRUE(quantised.expired());
  EXPECT_FALSE(other.expired());
  store.drop("digest of bart");
  EXPECT_TRUE(other.expired());
}

TEST_F(BorrowedModels, AViewLoadsItsModelAgainAfterADrop) {
  const TextModel model(runtime, tiny("bart"));
  const auto write = [&] {
    return model.generate(std::vector<std::string>{"A vast hall."}, "en", 2, 8).at(0).at(0).ids;
  };
  const auto first = write();
  EXPECT_EQ(write(), first);
  model_store(runtime).drop("digest of bart");
  EXPECT_EQ(write(), first);
  EXPECT_THAT(notes.all, ElementsAre("loading model bart", "loading model bart"));
}

TEST_F(BorrowedModels, AnEncoderNeedsNoOutputHead) {
  const Resource headless = bert_without("cls.predictions");
  EXPECT_EQ(WordEncoder(runtime, headless, 1, 2).word_means(texts),
            WordEncoder(runtime, tiny("bert"), 1, 2).word_means(texts));
  EXPECT_THAT(error_of([&] { MaskedModel(runtime, headless).load(); }), HasSubstr("with its output head"));
}

TEST_F(BorrowedModels, AnEncoderReadsNoLayerAboveItsLast) {
  const Resource shallow = bert_without("layer.1.");
  EXPECT_EQ(WordEncoder(runtime, shallow, 1, 1).word_means(texts),
            WordEncoder(runtime, tiny("bert"), 1, 1).word_means(texts));
  EXPECT_THAT(error_of([&] { WordEncoder(runtime, shallow, 1, 2).width(); }), HasSubstr("no tensor encoder.layer.1."));
  EXPECT_THAT(error_of([&] { WordEncoder(runtime, tiny("bert"), 1, 99).width(); }), HasSubstr("not 1 to 99"));
}

TEST_F(BorrowedModels, WeightsFromFilesThatChangedAreNeverUsed) {
  Resource bert = tiny("bert");
  Resource bart = tiny("bart");
  WordEncoder(runtime, bert, 1, 1).word_means(texts);
  bert.require_unchanged = bart.require_unchanged = [] { throw Error("it changed"); };
  // The first attempt adds to the layer that is there, and the second starts afresh.
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_EQ(error_of([&] { MaskedModel(runtime, bert).load(); }), "it changed");
    EXPECT_EQ(error_of([&] { model_store(runtime).text_model(runtime, bart); }), "it changed");
  }
}

}  // namespace
}  // namespace lexgrid::test
