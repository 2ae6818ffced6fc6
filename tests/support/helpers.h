#pragma once

#include <cmath>
#include <filesystem>
#include <iostream>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "core/reporter.h"

namespace lexgrid::test {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }
  fs::path write(const fs::path& name, std::string_view bytes) const;

 private:
  fs::path path_;
};

/// Sets an environment variable until the end of the scope. "" counts as unset.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value);
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable();

 private:
  const char* name_;
  std::optional<std::string> before_;
};

struct Warnings : Reporter {
  std::vector<std::string> messages;

  void warn(const std::string& message) override { messages.push_back(message); }
};

std::string contents_of(const fs::path& path);

/// The message of the exception that `action` throws.
template <typename Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

/// It is also printed. NaN where a value is, or where the sizes differ.
template <typename Number>
double largest_difference(const std::vector<Number>& ours, const std::vector<Number>& expected) {
  if (ours.empty() || ours.size() != expected.size()) return NAN;
  double largest = 0;
  for (std::size_t i = 0; i < ours.size() && !std::isnan(largest); ++i) {
    largest = std::max<double>(std::abs(ours[i] - expected[i]), largest);
  }
  std::cout << "largest difference " << largest << '\n';
  return largest;
}

/// Gives the same numbers everywhere, which the standard distributions do not.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  std::size_t below(std::size_t limit) { return engine_() % limit; }

  /// Up to `most` words of a small vocabulary, so that lists overlap.
  std::vector<std::string> words(std::size_t most);

 private:
  std::mt19937 engine_;
};

}  // namespace lexgrid::test
