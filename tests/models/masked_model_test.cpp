#include "models/masked_model.h"

#include <algorithm>
#include <cmath>
#include <iostream>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/io/rows/rows.h"
#include "core/io/text_file.h"
#include "core/text.h"
#include "models/model_folder.h"
#include "strategies/registries.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/standalone.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

constexpr double tolerance = 1e-4;

/// How far `expected` is from the probability of the word. Two tokens can spell one word, and then the nearer counts.
double distance(const Proposal& proposal, const std::string& word, double expected) {
  double nearest = 1;
  for (const Candidate& candidate : proposal.candidates) {
    if (candidate.word == word) nearest = std::min(nearest, std::abs(candidate.scores.at("probability") - expected));
  }
  return nearest;
}

void expect_transformers_probabilities(const std::vector<fs::path>& folders, const std::vector<Instance>& instances) {
  std::vector<Prompt> prompts;
  for (const Instance& instance : instances) std::ranges::copy(all_prompts(instance), std::back_inserter(prompts));
  const nlohmann::json reference = ask_reference("probabilities", folders, instances);
  for (std::size_t model = 0; model < folders.size(); ++model) {
    const auto proposals = Standalone<MaskedModel>(folders[model])->predict(prompts, 30, {});
    double largest = 0;
    for (std::size_t i = 0; i < proposals.size(); ++i) {
      for (const auto& [word, probability] :
           reference[model][i / 4][i % 4].get<std::vector<std::pair<std::string, double>>>()) {
        const double apart = distance(proposals[i], word, probability);
        // Most probabilities are below the tolerance themselves, so they must agree in proportion too.
        ASSERT_LT(apart, std::min(tolerance, probability * 1e-3))
            << folders[model] << ' ' << proposals[i].prompt << ' ' << word;
        largest = std::max(largest, apart);
      }
    }
    std::cout << folders[model] << ": largest difference " << largest << '\n';
  }
}

void expect_hub_model_matches_transformers(const std::string& name) {
  REQUIRE_PYTHON();
  const fs::path folder = hub_model(name);
  REQUIRE(!folder.empty(), name);
  std::vector<Instance> instances = sample_dataset().instances;
  instances.resize(8);
  instances.push_back({"es", "Época (de paz), ¿no?", "Época", Span{0, 6}});
  expect_transformers_probabilities({folder}, instances);
}

/// Compares with the probabilities that CENTAL's authors published for a context on their development sets.
void expect_cental_probabilities(const std::string& name, const std::string& set, const std::string& context = "copy") {
  REQUIRE_PUBLIC_DATA();
  const fs::path folder = hub_model(name);
  REQUIRE(!folder.empty(), name);
  const std::string_view model_name = split(name, '/').back();
  const std::string outputs =
      read_text(public_data() / "cental/outputs" /
                (context == "copy" ? fmt::format("score_double_{}_en_{}_sepFalse.txt", set, model_name)
                                   : fmt::format("qe_{0}_en_{1}_m2_lm{1}_probs.txt", set, model_name)));
  const fs::path neighbours =
      public_data() / fmt::format("cental/neighbours/qe_{}_all_langs_fasttextPred_QE_en.txt", set);
  const std::string marked = read_text(neighbours);
  Workbench bench;
  const auto strategy = bench.make(contexts().at(context), {{"neighbours", resource_at(neighbours)}});
  const auto rows = split(trim(outputs), '\n');
  const auto model = Standalone<MaskedModel>(folder);
  double largest = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (set == "semeval" && row + 1 == 12) continue;  // Garbled in the authors' files.
    const auto given = split(split(marked, '\n').at(row), '\t');
    const std::string_view sentence = trim(given.at(1));
    const Span span{sentence.find(target_mark), sentence.rfind(target_mark) - target_mark.size()};
    const Prompt prompt = strategy->prompt({"en", without_marks(sentence), std::string(given.at(2)), span});
    const Proposal proposal = model->predict({&prompt, 1}, 30, {}).front();
    const auto cells = split(rows[row], '\t');
    ASSERT_EQ(cells.size(), 22);
    for (const std::string_view cell : std::span(cells).subspan(2)) {
      const std::size_t colons = cell.rfind("::");
      const double apart = distance(proposal, std::string(trim(cell.substr(0, colons))),
                                    std::stod(std::string(cell.substr(colons + 2))));
      EXPECT_LT(apart, tolerance) << "row " << row + 1 << ' ' << cell;
      largest = std::max(largest, apart);
    }
  }
  std::cout << name << ", " << context << ", on " << set << ": largest difference " << largest << '\n';
}

/// Words may trade places only where their probabilities are within the tolerance of docs/reference/models.md.
void expect_same_ranking_however_computed(const fs::path& folder, const Dataset& dataset) {
  std::vector<Prompt> prompts;
  prompts.reserve(dataset.instances.size());
  for (const Instance& instance : dataset.instances) prompts.push_back(all_prompts(instance).at(1));
  const auto usual = Standalone<MaskedModel>(folder, {"cpu", 2, 1024})->predict(prompts, 20, {});
  for (const ComputeOptions& options : {ComputeOptions{"cpu", 1, 1}, ComputeOptions{"cpu", 3, 4096}}) {
    const auto other = Standalone<MaskedModel>(folder, options)->predict(prompts, 30, {});
    double largest = 0;
    std::size_t moved = 0;
    for (std::size_t i = 0; i < usual.size(); ++i) {
      for (std::size_t place = 0; place < usual[i].candidates.size(); ++place) {
        const Candidate& candidate = usual[i].candidates[place];
        const double probability = candidate.scores.at("probability");
        largest = std::max(largest, distance(other[i], candidate.word, probability) / probability);
        moved += candidate.word == other[i].candidates[place].word ? 0 : 1;
      }
    }
    std::cout << options.threads << " threads, batches of " << options.batch_tokens << ": largest relative change "
              << largest << ", " << moved << " words moved\n";
    EXPECT_LT(largest, tolerance);
  }
}

TEST(MaskedModel, TinyModelsOfEveryFamilyMatchTransformers) {
  REQUIRE_PYTHON();
  expect_transformers_probabilities({tiny_model("bert"), tiny_model("bert-stream"), tiny_model("bert-untied-fp16"),
                                     tiny_model("distilbert"), tiny_model("roberta"), tiny_model("xlm-roberta-bf16"),
                                     tiny_model("mmbert"), tiny_model("modernbert-biased"), tiny_model("camembert")},
                                    sample_dataset().instances);
}

TEST(MaskedModel, BertMatchesTransformers) {
  expect_hub_model_matches_transformers("google-bert/bert-base-uncased");
}

TEST(MaskedModel, RobertaMatchesTransformers) {
  expect_hub_model_matches_transformers("FacebookAI/roberta-base");
}

TEST(MaskedModel, ModernBertMatchesTransformers) {
  expect_hub_model_matches_transformers("answerdotai/ModernBERT-base");
}

TEST(MaskedModel, AConfigurationWithoutItsTypeIsSettledByItsClassOrItsTensors) {
  REQUIRE_PYTHON();
  const std::vector<Prompt> prompts = all_prompts(sample_dataset().instances.front());
  for (const char* name : {"bert", "bert-stream", "roberta", "distilbert", "mmbert", "xlnet"}) {
    const Workspace workspace;
    workspace.copy_model(tiny_model(name), "model");
    const auto expected = Standalone<MaskedModel>(tiny_model(name))->predict(prompts, 5, {});
    auto config = nlohmann::json::parse(contents_of(workspace / "model/config.json"));
    for (const char* key : {"model_type", "architectures"}) {
      ASSERT_EQ(config.erase(key), 1);
      workspace.write("model/config.json", config.dump());
      check_model_folder(workspace / "model");
      EXPECT_TRUE(Standalone<MaskedModel>(workspace / "model")->predict(prompts, 5, {}) == expected)
          << name << " without " << key;
    }
  }
}

TEST(MaskedModel, BaseModelsMatchCentalsOwnOutputs) {
  for (const char* name : {"google-bert/bert-base-uncased", "FacebookAI/roberta-base"}) {
    for (const char* set : {"semeval", "tsar2022"}) expect_cental_probabilities(name, set);
  }
}

TEST(MaskedModel, QueryExpansionMatchesCentalsOwnOutputs) {
  for (const char* set : {"semeval", "tsar2022"})
    expect_cental_probabilities("google-bert/bert-base-uncased", set, "query_expansion");
}

TEST(MaskedModel, BatchesAndThreadsKeepTheRanking) {
  const fs::path folder = hub_model("google-bert/bert-base-uncased");
  REQUIRE(!folder.empty(), "bert-base-uncased");
  expect_same_ranking_however_computed(folder, sample_dataset());
}

// Changing this output needs a new masked_model_version.
TEST(MaskedModel, KeepsTheOutputOfItsVersion) {
  ASSERT_EQ(masked_model_version, 3);
  const fs::path folder = hub_model("FacebookAI/roberta-base");
  REQUIRE(!folder.empty(), "roberta-base");
  const std::vector<Prompt> prompts{{{"The rest is magic."}, Prompt::Joint::separator, "The ", " is magic."},
                                    {{}, {}, "", " is magic."},
                                    {{"Come here right away."}, {}, "Come here ", " away."}};
  std::string output;
  for (const Proposal& proposal : Standalone<MaskedModel>(folder)->predict(prompts, 9, {})) {
    output += proposal.prompt;
    for (const Candidate& candidate : proposal.candidates)
      output += (candidate.whole_word ? " " : " +") + candidate.word;
    output += '\n';
  }
  EXPECT_EQ(
      output,
      "<s>The rest is magic.</s><s>The <mask> is magic.</s> rest end world future remainder Rest next result bottom\n"
      "<s><mask> is magic.</s> This It That Love Which Everything Time Magic There\n"
      "<s>Come here right away. Come here <mask> away.</s> right straight RIGHT immediately Right just real soon "
      "+right\n");
}

TEST(MaskedModel, NamesWhatIsWrongWithAFolder) {
  REQUIRE_PYTHON();
  const auto error_after = [](const std::string& damage) {
    const Workspace workspace;
    workspace.copy_model(tiny_model("bert"), "model");
    EXPECT_EQ(shell(fmt::format("cd {} && {}", shell_word(workspace / "model"), damage)).status, 0);
    return error_of([&] {
      check_model_folder(workspace / "model");
      Standalone<MaskedModel>(workspace / "model")->load();
    });
  };
  EXPECT_THAT(error_after("truncate -s -1 model.safetensors"), HasSubstr("model.safetensors is cut off"));
  EXPECT_THAT(error_after("truncate -s 100 model.safetensors"), HasSubstr("model.safetensors is cut off"));
  EXPECT_THAT(error_after("truncate -s 0 model.safetensors"), HasSubstr("model.safetensors is cut off"));
  EXPECT_THAT(error_after("echo version https > model.safetensors"), HasSubstr("git lfs pull"));
  EXPECT_THAT(error_after("rm model.safetensors tokenizer.json"),
              HasSubstr("or a SentencePiece model) and model.safetensors"));
  EXPECT_THAT(error_after("truncate -s 500 tokenizer.json"), HasSubstr("tokenizer.json is damaged"));
  EXPECT_THAT(error_after(R"(sed -i 's/"bert"/"gpt2"/' config.json)"),
              HasSubstr("the architecture 'gpt2' is not supported"));
  EXPECT_THAT(error_after(R"(sed -i 's/"gelu"/"mish"/' config.json)"),
              HasSubstr("the activation 'mish' is not supported"));
  EXPECT_THAT(error_after(R"(sed -i 's/_size": 64/_size": 65/' config.json)"),
              HasSubstr("where config.json implies [65, 32]"));
  EXPECT_THAT(error_after("sed -i 's/cls.predictions/xxx.predictions/g' model.safetensors"),
              HasSubstr("with its output head"));
  EXPECT_THAT(error_after(R"(sed -i 's/"vocab_size": /&1/' config.json)"), HasSubstr("belongs to another model"));
}

TEST(FullMaskedModel, EveryFamilyMatchesTransformers) {
  for (const char* name : {"distilbert/distilbert-base-uncased", "google-bert/bert-base-multilingual-cased",
                           "google-bert/bert-large-uncased", "FacebookAI/roberta-large", "FacebookAI/xlm-roberta-base",
                           "FacebookAI/xlm-roberta-large"}) {
    expect_hub_model_matches_transformers(name);
  }
}

TEST(FullMaskedModel, BertLargeMatchesCentalsOwnOutputs) {
  expect_cental_probabilities("google-bert/bert-large-uncased", "semeval");
}

TEST(FullMaskedModel, BatchesAndThreadsKeepTheRankingOfTheTestSet) {
  REQUIRE_PUBLIC_DATA();
  const fs::path folder = hub_model("google-bert/bert-base-uncased");
  REQUIRE(!folder.empty(), "bert-base-uncased");
  expect_same_ranking_however_computed(folder, public_dataset("tsar2022-en-test"));
}

}  // namespace
}  // namespace lexgrid::test
