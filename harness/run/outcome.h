#pragma once

#include <exception>
#include <optional>
#include <string>

#include "core/error.h"
#include "core/io/address.h"

namespace lexgrid {

/// A value, or the message of the exception that came in its place.
template <typename Value>
class Outcome {
 public:
  template <typename Make>
  explicit Outcome(const Make& make) {
    try {
      value_ = make();
    } catch (const std::exception& error) {
      // libtorch follows its message with a stack trace.
      const std::string_view message = error.what();
      error_ = without_passwords(message.substr(0, message.find('\n')));
    }
  }

  const std::optional<std::string>& error() const { return error_; }

  const Value& value() const {
    if (error_) throw Error("{}", *error_);
    return value_;
  }
  /// Returns the value, or `Value()` where it failed.
  Value take() && { return std::move(value_); }

 private:
  Value value_{};
  std::optional<std::string> error_;
};

/// Does the work, and returns the message of any exception.
template <typename Work>
std::optional<std::string> error_of(const Work& work) {
  const Outcome<bool> outcome([&] {
    work();
    return true;
  });
  return outcome.error();
}

}  // namespace lexgrid
