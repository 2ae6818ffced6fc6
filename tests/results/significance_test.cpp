#include "results/statistics/significance.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "tests/results/listed_runs_fixture.h"

namespace lexgrid::test {
namespace {

class PairedTests : public ListedRuns {
 protected:
  /// Writes a dataset of that many rows, in which each run of `per_sentence` rows shares a sentence.
  void write_data(std::size_t rows, std::size_t per_sentence = 1) {
    starts_.clear();
    for (std::size_t row = 0; row < rows; ++row) {
      starts_.push_back(
          fmt::format("Hall {} is vast and dim.\t{}\t", row / per_sentence, row % per_sentence == 0 ? "vast" : "dim"));
    }
    workspace.write("data.tsv", fmt::format("{}big\n", fmt::join(starts_, "big\n")));
  }

  /// Stores a run that has the gold word first on the rows from `first` up to `end`, and second on the others.
  StoredRun right_on(std::size_t first, std::size_t end) {
    const std::string name = fmt::format("rows_{}_{}", first, end);
    std::string text;
    for (std::size_t row = 0; row < starts_.size(); ++row) {
      text += starts_[row] + (row >= first && row < end ? "big\tred\n" : "red\tbig\n");
    }
    workspace.write(name + ".tsv", text);
    store_lists(name);
    return run_of(name);
  }

  std::vector<std::vector<Difference>> differences(const StoredRun& baseline, const std::vector<StoredRun>& runs,
                                                   const char* metrics, const Testing& settings = {}) {
    std::vector<ScoredSystem> systems;
    std::vector<const ScoredSystem*> others;
    systems.reserve(runs.size());
    others.reserve(runs.size());
    for (const StoredRun& run : runs) others.push_back(&systems.emplace_back(std::vector{&run}));
    return test_against(reader(), ScoredSystem({&baseline}), others, parse_metrics(metrics), settings);
  }

  /// Matches a p-value from the default 10,000 resamples that is within four standard errors of the exact one.
  static auto estimates(double exact) {
    return testing::DoubleNear(exact, 4 * std::sqrt(exact * (1 - exact) / 10'000));
  }

 private:
  std::vector<std::string> starts_;
};

TEST_F(PairedTests, SubtractTheBaselineAndCountInstances) {
  write_data(20);
  const auto families = differences(right_on(0, 4), {right_on(1, 9)}, "ACC@1,MAP@2,Potential@2");
  ASSERT_EQ(families.size(), 3);
  const Difference& accuracy = families[0].at(0);
  EXPECT_EQ(accuracy.estimate.mean, 0.2);
  EXPECT_THAT((std::array{accuracy.wins, accuracy.ties, accuracy.losses}), ElementsAre(5, 14, 1));
  // Of the 64 ways to sign six differences, 14 add up to four or more in either direction.
  EXPECT_THAT(accuracy.estimate.randomisation_p, estimates(14.0 / 64));
  EXPECT_EQ(accuracy.adjusted_p, accuracy.estimate.randomisation_p);
  EXPECT_EQ(families[1].at(0).estimate.mean, 0.05);

  const Difference& same = families[2].at(0);
  EXPECT_EQ(same.ties, 20);
  EXPECT_THAT((std::array{same.estimate.mean, same.estimate.low, same.estimate.high, same.adjusted_p}),
              ElementsAre(0, 0, 0, 1));
}

TEST_F(PairedTests, ResampleTheInstancesOfASentenceTogether) {
  write_data(20, 2);
  // Six wins in three sentences have the p of three wins, 2/8, and not that of six, 2/64.
  const Difference difference = differences(right_on(0, 0), {right_on(0, 6)}, "ACC@1").at(0).at(0);
  EXPECT_EQ(difference.wins, 6);
  EXPECT_THAT(difference.estimate.randomisation_p, estimates(2.0 / 8));
}

TEST_F(PairedTests, CorrectTheChosenTestOverTheSystemsOfEachMetric) {
  write_data(20);
  const StoredRun baseline = right_on(0, 0);
  const std::vector runs{right_on(0, 3), right_on(0, 9), right_on(0, 6)};
  for (const auto& [test, p_value] : {std::pair{PairedTest::randomisation, &Estimate::randomisation_p},
                                      std::pair{PairedTest::bootstrap, &Estimate::bootstrap_p}}) {
    for (const std::vector<Difference>& family : differences(baseline, runs, "ACC@1,MAP@2", {.test = test})) {
      ASSERT_EQ(family.size(), 3);
      EXPECT_EQ(family[1].adjusted_p, 3 * (family[1].estimate.*p_value));
      EXPECT_EQ(family[2].adjusted_p, 2 * (family[2].estimate.*p_value));
      EXPECT_EQ(family[0].adjusted_p, family[0].estimate.*p_value);
    }
  }
}

TEST_F(PairedTests, KeepTheOrderOfMoreSystemsThanAreHeldAtOnce) {
  write_data(20);
  const StoredRun baseline = right_on(0, 0);
  std::vector runs(33, right_on(0, 2));
  runs.push_back(right_on(0, 10));
  const Testing settings{.resampling = {.resamples = 200}};
  const auto families = differences(baseline, runs, "ACC@1,MAP@2", settings);
  ASSERT_EQ(families.at(1).size(), 34);
  EXPECT_EQ(families[0][32].estimate.mean, 0.1);
  EXPECT_EQ(families[0][33].estimate.mean, 0.5);
  EXPECT_EQ(families[1][33].estimate.mean, 0.125);
  const Estimate alone = differences(baseline, {runs.back()}, "ACC@1", settings).at(0).at(0).estimate;
  EXPECT_EQ(families[0][33].estimate.low, alone.low);
  EXPECT_EQ(families[0][33].estimate.randomisation_p, alone.randomisation_p);
}

TEST_F(PairedTests, WarnOfFewSentencesAndOfFewResamples) {
  write_data(198, 2);
  const StoredRun few = right_on(0, 1);
  EXPECT_THAT(doubts_about(reader(), ScoredSystem({&few}), 1, {}, true),
              ElementsAre(HasSubstr("has only 99 sentences")));
  EXPECT_THAT(doubts_about(reader(), ScoredSystem({&few}), 1, {}, false), IsEmpty());

  write_data(100);
  const StoredRun enough = right_on(0, 2);
  // The least p of 99 resamples is 0.01, which stays below 0.05 when it is multiplied by four, but not by five.
  const Resampling settings{.resamples = 99};
  EXPECT_THAT(doubts_about(reader(), ScoredSystem({&enough}), 4, settings, true), IsEmpty());
  EXPECT_THAT(doubts_about(reader(), ScoredSystem({&enough}), 5, settings, true),
              ElementsAre(HasSubstr("With 5 tests, none can pass")));
}

}  // namespace
}  // namespace lexgrid::test
