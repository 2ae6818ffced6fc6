#include "models/support_vectors.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include <nlohmann/json.hpp>
#include <svm.h>

#include "core/error.h"
#include "models/backend_loader.h"

namespace lexgrid {
namespace {

/// Dense rows in LIBSVM's sparse form.
class Nodes {
 public:
  Nodes(std::span<const float> values, std::size_t width) {
    nodes_.reserve(values.size() + values.size() / width);
    for (; !values.empty(); values = values.subspan(width)) {
      rows.push_back(nodes_.data() + nodes_.size());
      int index = 0;
      for (const float value : values.first(width)) nodes_.push_back({++index, value});
      nodes_.push_back({-1, 0});
    }
  }
  Nodes(const Nodes&) = delete;
  Nodes& operator=(const Nodes&) = delete;

  std::vector<svm_node*> rows;

 private:
  std::vector<svm_node> nodes_;
};

/// A trained model as plain data. LIBSVM's own files are text, and round the vectors.
struct Stored {
  std::size_t width = 0;
  double gamma = 0;
  std::vector<int> labels;
  /// Of vectors, for each label.
  std::vector<int> counts;
  std::vector<double> offsets;
  std::vector<std::vector<double>> coefficients;
  std::vector<float> vectors;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stored, width, gamma, labels, counts, offsets, coefficients)

svm_parameter settings(double gamma) {
  constexpr double cache_megabytes = 400;
  return {.svm_type = C_SVC,
          .kernel_type = RBF,
          .gamma = gamma,
          .cache_size = cache_megabytes,
          .eps = 1e-3,
          .C = 1,
          .shrinking = 1};
}

double scaled_gamma(std::span<const float> rows, std::size_t width) {
  const auto count = static_cast<double>(rows.size());
  const double mean = std::accumulate(rows.begin(), rows.end(), 0.0) / count;
  double squares = 0;
  for (const float value : rows) squares += (value - mean) * (value - mean);
  return squares == 0 ? 1 : count / (static_cast<double>(width) * squares);
}

Stored fit(std::span<const float> rows, std::span<const int> labels) {
  const std::size_t width = rows.size() / labels.size();
  const Nodes nodes(rows, width);
  // A tied vote goes to the label that came first, which for scikit-learn is the lowest.
  std::vector<std::size_t> order(labels.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t place) { return labels[place]; });
  std::vector<double> targets;
  std::vector<svm_node*> examples;
  for (const std::size_t place : order) {
    targets.push_back(labels[place]);
    examples.push_back(nodes.rows[place]);
  }

  const svm_problem problem{static_cast<int>(labels.size()), targets.data(), examples.data()};
  const svm_parameter parameters = settings(scaled_gamma(rows, width));
  svm_set_print_string_function([](const char* /*progress*/) {});
  const std::shared_ptr<svm_model> model(svm_train(&problem, &parameters),
                                         [](svm_model* own) { svm_free_and_destroy_model(&own); });

  const int classes = model->nr_class;
  Stored stored{width,
                parameters.gamma,
                {model->label, model->label + classes},
                {model->nSV, model->nSV + classes},
                {model->rho, model->rho + classes * (classes - 1) / 2}};
  for (int i = 0; i + 1 < classes; ++i)
    stored.coefficients.emplace_back(model->sv_coef[i], model->sv_coef[i] + model->l);
  for (const int number : std::span(model->sv_indices, static_cast<std::size_t>(model->l))) {
    const auto row = rows.subspan(order[static_cast<std::size_t>(number) - 1] * width, width);
    stored.vectors.insert(stored.vectors.end(), row.begin(), row.end());
  }
  return stored;
}

Stored parse(std::string_view saved) {
  const auto parts = nlohmann::json::from_msgpack(saved);
  Stored stored = parts;
  const auto& bytes = parts.at("vectors").get_binary();
  stored.vectors.resize(bytes.size() / sizeof(float));
  std::memcpy(stored.vectors.data(), bytes.data(), stored.vectors.size() * sizeof(float));
  return stored;
}

}  // namespace

struct SupportVectorClassifier::Model {
  explicit Model(Stored own) : stored(std::move(own)), vectors(stored.vectors, stored.width) {
    for (auto& row : stored.coefficients) coefficients.push_back(row.data());
    view = {.param = settings(stored.gamma),
            .nr_class = static_cast<int>(stored.labels.size()),
            .l = static_cast<int>(vectors.rows.size()),
            .SV = vectors.rows.data(),
            .sv_coef = coefficients.data(),
            .rho = stored.offsets.data(),
            .label = stored.labels.data(),
            .nSV = stored.counts.data()};
  }

  Stored stored;
  Nodes vectors;
  std::vector<double*> coefficients;
  svm_model view{};
};

SupportVectorClassifier::SupportVectorClassifier(std::span<const float> rows, std::span<const int> labels)
    : model_(std::make_shared<Model>(fit(rows, labels))) {}

SupportVectorClassifier::SupportVectorClassifier(std::string_view saved)
    : model_(std::make_shared<Model>(parse(saved))) {}

std::string SupportVectorClassifier::save() const {
  const std::vector<float>& vectors = model_->stored.vectors;
  const auto* start = reinterpret_cast<const std::uint8_t*>(vectors.data());
  nlohmann::json parts = model_->stored;
  parts["vectors"] = nlohmann::json::binary({start, start + vectors.size() * sizeof(float)});
  std::string bytes;
  nlohmann::json::to_msgpack(parts, bytes);
  return bytes;
}

std::vector<int> SupportVectorClassifier::predict(std::span<const float> rows) const {
  const Nodes nodes(rows, model_->stored.width);
  std::vector<int> labels(nodes.rows.size());
  load_backend().for_each(
      labels.size(), [&](std::size_t i) { labels[i] = static_cast<int>(svm_predict(&model_->view, nodes.rows[i])); });
  return labels;
}

}  // namespace lexgrid
