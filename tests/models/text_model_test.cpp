#include "models/generation/text_model.h"

#include <nlohmann/json.hpp>

#include "tests/support/fixtures.h"
#include "tests/support/standalone.h"

namespace lexgrid::test {
namespace {

using Beams = std::vector<std::pair<std::vector<TokenId>, std::string>>;

std::vector<Beams> beams_of(const fs::path& folder, const std::vector<Instance>& instances, std::size_t batch_size) {
  std::vector<std::string> sentences;
  sentences.reserve(instances.size());
  for (const Instance& instance : instances) sentences.push_back(instance.sentence);
  const Standalone<TextModel> model(folder);
  std::vector<Beams> all;
  for (std::size_t start = 0; start < sentences.size(); start += batch_size) {
    for (const auto& written : model->generate(std::span(sentences).subspan(start, batch_size), 10, 64)) {
      Beams& beams = all.emplace_back();
      for (const auto& [ids, text] : written) beams.emplace_back(ids, text);
    }
  }
  return all;
}

std::vector<Instance> first_of_sample(std::size_t count) {
  std::vector<Instance> instances = sample_dataset().instances;
  instances.resize(count);
  return instances;
}

TEST(TextModel, TinyBartAndPegasusWriteTransformersBeamsInAnyBatch) {
  REQUIRE_PYTHON();
  const auto instances = first_of_sample(12);
  const nlohmann::json reference = ask_reference("beams", {tiny_model("bart"), tiny_model("pegasus")}, instances);
  for (const auto& [name, place] : {std::pair{"bart", 0}, {"pegasus", 1}, {"pegasus-published", 1}}) {
    for (const std::size_t batch_size : {1, 6}) {
      const auto ours = beams_of(tiny_model(name), instances, batch_size);
      for (std::size_t i = 0; i < instances.size(); ++i) {
        EXPECT_EQ(ours.at(i), reference.at(place).at(i).get<Beams>()) << name << ", sentence " << i + 1;
      }
    }
  }
}

TEST(FullTextModel, BartWritesTransformersBeams) {
  REQUIRE_PYTHON();
  const fs::path folder = hub_model("facebook/bart-large-cnn");
  REQUIRE(!folder.empty(), "bart-large-cnn");
  const auto instances = first_of_sample(6);
  const nlohmann::json reference = ask_reference("beams", {folder}, instances);
  const auto ours = beams_of(folder, instances, 6);
  for (std::size_t i = 0; i < instances.size(); ++i) {
    EXPECT_EQ(ours.at(i), reference.at(0).at(i).get<Beams>()) << "sentence " << i + 1;
  }
}

}  // namespace
}  // namespace lexgrid::test
