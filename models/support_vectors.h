#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lexgrid {

/// LIBSVM's classifier with the defaults of scikit-learn's SVC: an RBF kernel, C = 1 and
/// gamma = 1 / (features × variance).
class SupportVectorClassifier {
 public:
  /// `rows` has one row for each label.
  SupportVectorClassifier(std::span<const float> rows, std::span<const int> labels);
  /// From what `save` gave.
  explicit SupportVectorClassifier(std::string_view saved);

  std::string save() const;
  /// A label for each row, on the backend's threads.
  std::vector<int> predict(std::span<const float> rows) const;

 private:
  struct Model;

  std::shared_ptr<const Model> model_;
};

}  // namespace lexgrid
