#pragma once

#include <cstddef>
#include <future>
#include <span>
#include <thread>
#include <vector>

namespace lexgrid {

/// Makes a value for each place on a thread of its own, so that the host's work overlaps with the device's.
template <typename Value>
class PreparedAhead {
 public:
  /// `order` has each place once. It and all that `make` refers to must outlive this.
  template <typename Make>
  PreparedAhead(std::span<const std::size_t> order, Make make) : promises_(order.size()) {
    for (std::promise<Value>& promise : promises_) values_.push_back(promise.get_future());
    thread_ = std::jthread([this, order, make](const std::stop_token& stop) {
      for (const std::size_t place : order) {
        if (stop.stop_requested()) return;
        try {
          promises_[place].set_value(make(place));
        } catch (...) {
          promises_[place].set_exception(std::current_exception());
        }
      }
    });
  }

  /// Waits for the value, and throws what making it threw.
  const Value& operator[](std::size_t place) const { return values_[place].get(); }

 private:
  std::vector<std::promise<Value>> promises_;
  std::vector<std::shared_future<Value>> values_;
  std::jthread thread_;
};

}  // namespace lexgrid
