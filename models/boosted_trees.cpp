#include "models/boosted_trees.h"

#include <cmath>
#include <utility>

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

}  // namespace

BoostedTrees::BoostedTrees(std::span<const float> rows, std::span<const float> labels, const Settings& settings) {
  DMatrixHandle matrix = nullptr;
  check(XGDMatrixCreateFromMat_omp(rows.data(), labels.size(), rows.size() / labels.size(), NAN, &matrix, 1));
  const std::shared_ptr<void> owner(matrix, XGDMatrixFree);
  check(XGDMatrixSetInfoFromInterface(matrix, "label", array_interface(labels, 1).c_str()));
  booster_ = make_booster({&matrix, 1});
  for (const auto& [name, value] : {std::pair<const char*, std::string>{"objective", "binary:logistic"},
                                    {"nthread", "1"},
                                    {"max_depth", std::to_string(settings.depth)},
                                    {"eta", fmt::to_string(settings.eta)}}) {
    check(XGBoosterSetParam(booster_.get(), name, value.c_str()));
  }
  for (int round = 0; std::cmp_less(round, settings.trees); ++round) {
    check(XGBoosterUpdateOneIter(booster_.get(), round, matrix));
  }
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

}  // namespace lexgrid
