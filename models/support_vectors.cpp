#include "models/support_vectors.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <numeric>

#include <nlohmann/json.hpp>
#include <svm.h>

#include "core/error.h"
#include "models/backend_loader.h"
#include "models/rbf_kernel.h"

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

/// The boundary between two classes.
struct Boundary {
  /// One for each example, those of the first class first. It is 0 for all but the support vectors.
  std::vector<double> coefficients;
  double offset = 0;
};

/// The first `first_count` rows are of one class, and the others of another.
Boundary fit_boundary(std::span<const float> rows, std::size_t width, std::size_t first_count, double gamma) {
  // The whole kernel of so many rows takes as much memory as LIBSVM's cache. Beyond that, LIBSVM computes what it
  // needs.
  constexpr std::size_t most_precomputed = 5000;
  const std::size_t count = rows.size() / width;
  const bool is_precomputed = count <= most_precomputed;
  svm_parameter parameters = settings(gamma);
  Nodes nodes(is_precomputed ? rows.first(0) : rows, width);
  std::vector<svm_node> kernel;
  if (is_precomputed) {
    parameters.kernel_type = PRECOMPUTED;
    kernel = rbf_kernel_matrix(rows, width, gamma);
    for (std::size_t row = 0; row < count; ++row) nodes.rows.push_back(&kernel[row * (count + 2)]);
  }
  std::vector<double> targets(count, -1);
  std::fill_n(targets.begin(), first_count, 1);
  const svm_problem problem{static_cast<int>(count), targets.data(), nodes.rows.data()};
  svm_set_print_string_function([](const char* /*progress*/) {});
  const std::shared_ptr<svm_model> model(svm_train(&problem, &parameters),
                                         [](svm_model* own) { svm_free_and_destroy_model(&own); });
  Boundary boundary{std::vector<double>(count), model->rho[0]};
  for (int i = 0; i < model->l; ++i) boundary.coefficients[model->sv_indices[i] - 1] = model->sv_coef[0][i];
  return boundary;
}

/// The examples of one label. Each has a coefficient for its boundary with each other class, in their order.
struct Class {
  std::vector<float> rows;
  std::vector<std::vector<double>> coefficients;
};

void store_support_vectors(int label, const Class& own, Stored& stored) {
  stored.labels.push_back(label);
  int& count = stored.counts.emplace_back();
  for (std::size_t example = 0; example < own.coefficients.size(); ++example) {
    const std::vector<double>& coefficients = own.coefficients[example];
    if (std::ranges::count(coefficients, 0) == std::ssize(coefficients)) continue;
    ++count;
    for (std::size_t other = 0; other < coefficients.size(); ++other)
      stored.coefficients[other].push_back(coefficients[other]);
    std::ranges::copy(std::span(own.rows).subspan(example * stored.width, stored.width),
                      std::back_inserter(stored.vectors));
  }
}

/// Fits each pair of classes as LIBSVM does, but apart, so that a pair's kernel can be computed at once.
Stored fit(std::span<const float> rows, std::span<const int> labels) {
  const std::size_t width = rows.size() / labels.size();
  // A tied vote goes to the label that comes first, which for scikit-learn is the lowest.
  std::map<int, Class> classes;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    std::ranges::copy(rows.subspan(i * width, width), std::back_inserter(classes[labels[i]].rows));
    classes[labels[i]].coefficients.emplace_back();
  }
  Stored stored{width, scaled_gamma(rows, width)};
  stored.coefficients.resize(classes.size() - 1);
  for (auto first = classes.begin(); first != classes.end(); ++first) {
    for (auto second = std::next(first); second != classes.end(); ++second) {
      std::vector<float> both = first->second.rows;
      both.insert(both.end(), second->second.rows.begin(), second->second.rows.end());
      const Boundary boundary = fit_boundary(both, width, first->second.coefficients.size(), stored.gamma);
      auto coefficient = boundary.coefficients.begin();
      for (Class* own : {&first->second, &second->second}) {
        for (std::vector<double>& of_example : own->coefficients) of_example.push_back(*coefficient++);
      }
      stored.offsets.push_back(boundary.offset);
    }
    store_support_vectors(first->first, first->second, stored);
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
