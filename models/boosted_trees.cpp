#include "models/boosted_trees.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/ranges.h>
#include <xgboost/c_api.h>

#include "core/error.h"

namespace lexgrid {
namespace {

void check(int status) {
  if (status == 0) return;
  const std::string_view message = XGBGetLastError();
  throw Error("XGBoost failed: {}", message.substr(0, message.find('\n')));
}

std::shared_ptr<void> make_booster(std::span<const DMatrixHandle> training) {
  BoosterHandle booster = nullptr;
  check(XGBoosterCreate(training.data(), training.size(), &booster));
  return {booster, XGBoosterFree};
}

std::string array_interface(std::span<const float> rows, std::size_t width) {
  return fmt::format(R"({{"data":[{},true],"shape":[{},{}],"typestr":"<f4","version":3}})",
                     reinterpret_cast<std::uintptr_t>(rows.data()), rows.size() / width, width);
}

std::shared_ptr<void> make_matrix(std::span<const float> rows, std::span<const float> labels) {
  DMatrixHandle matrix = nullptr;
  check(XGDMatrixCreateFromMat_omp(rows.data(), labels.size(), rows.size() / labels.size(), NAN, &matrix, 1));
  std::shared_ptr<void> owner(matrix, XGDMatrixFree);
  check(XGDMatrixSetInfoFromInterface(matrix, "label", array_interface(labels, 1).c_str()));
  return owner;
}

std::shared_ptr<void> fit(DMatrixHandle matrix, const BoostedTrees::Settings& settings,
                          std::map<std::string, std::string> parameters) {
  auto booster = make_booster({&matrix, 1});
  parameters.insert(
      {{"nthread", "1"}, {"max_depth", std::to_string(settings.depth)}, {"eta", fmt::to_string(settings.eta)}});
  for (const auto& [name, value] : parameters) check(XGBoosterSetParam(booster.get(), name.c_str(), value.c_str()));
  for (int round = 0; std::cmp_less(round, settings.trees); ++round)
    check(XGBoosterUpdateOneIter(booster.get(), round, matrix));
  return booster;
}

}  // namespace

BoostedTrees::BoostedTrees(std::span<const float> rows, std::span<const float> labels, const Settings& settings)
    : booster_(fit(make_matrix(rows, labels).get(), settings, {{"objective", "binary:logistic"}})) {}

BoostedTrees::BoostedTrees(const Lists& lists, const Settings& settings) {
  const auto matrix = make_matrix(lists.rows, lists.grades);
  const std::vector<float> sizes(lists.sizes.begin(), lists.sizes.end());
  check(XGDMatrixSetInfoFromInterface(matrix.get(), "group", array_interface(sizes, 1).c_str()));
  check(XGDMatrixSetInfoFromInterface(matrix.get(), "weight", array_interface(lists.weights, 1).c_str()));
  std::vector<int> trends(lists.trends.size());
  std::ranges::transform(lists.trends, trends.begin(), [](Trend trend) { return static_cast<int>(trend); });
  booster_ = fit(matrix.get(), settings,
                 {{"objective", "rank:ndcg"},
                  {"ndcg_exp_gain", "false"},
                  {"lambdarank_num_pair_per_sample", "12"},
                  {"monotone_constraints", fmt::format("({})", fmt::join(trends, ","))},
                  {"colsample_bynode", "0.4"},
                  {"max_bin", "64"},
                  {"seed", std::to_string(settings.seed)}});
}

BoostedTrees::BoostedTrees(std::string_view saved) : booster_(make_booster({})) {
  check(XGBoosterLoadModelFromBuffer(booster_.get(), saved.data(), saved.size()));
  check(XGBoosterSetParam(booster_.get(), "nthread", "1"));
}

std::string BoostedTrees::save() const {
  bst_ulong size = 0;
  const char* bytes = nullptr;
  check(XGBoosterSaveModelToBuffer(booster_.get(), R"({"format":"ubj"})", &size, &bytes));
  return {bytes, size};
}

std::vector<float> BoostedTrees::predict(std::span<const float> rows, std::size_t width, std::size_t trees) const {
  if (rows.empty()) return {};
  const std::string options = fmt::format(
      R"({{"type":0,"training":false,"iteration_begin":0,"iteration_end":{},"strict_shape":false,"missing":NaN}})",
      trees);
  const bst_ulong* shape = nullptr;
  bst_ulong dimensions = 0;
  const float* probabilities = nullptr;
  check(XGBoosterPredictFromDense(booster_.get(), array_interface(rows, width).c_str(), options.c_str(), nullptr,
                                  &shape, &dimensions, &probabilities));
  return {probabilities, probabilities + rows.size() / width};
}

std::vector<double> BoostedTrees::gains(std::size_t width) const {
  bst_ulong count = 0;
  const char** names = nullptr;
  bst_ulong dimensions = 0;
  const bst_ulong* shape = nullptr;
  const float* scores = nullptr;
  check(XGBoosterFeatureScore(booster_.get(), R"({"importance_type":"total_gain"})", &count, &names, &dimensions,
                              &shape, &scores));
  std::vector<double> found(width);
  // Features are named f0, f1 and so on.
  for (bst_ulong i = 0; i < count; ++i) found.at(std::stoul(names[i] + 1)) = scores[i];
  return found;
}

}  // namespace lexgrid
