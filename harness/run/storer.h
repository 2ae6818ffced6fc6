#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <span>
#include <vector>

#include "results/store/run_writer.h"

namespace lexgrid {

/// Where finished and failed cells go.
struct Sink {
  /// Stores all or none. The threads of several devices may call it at once.
  std::function<void(std::span<const CellOutcome>)> save;
  /// How long an outcome may wait for others, where each call has a cost of its own.
  std::chrono::milliseconds patience{0};
};

/// Stores outcomes on a thread of its own while the next are computed, and all that have gathered in one call.
class Storer {
 public:
  explicit Storer(const Sink& sink);
  Storer(const Storer&) = delete;
  Storer& operator=(const Storer&) = delete;
  ~Storer();

  // Both throw what the sink threw.

  /// Waits while too much is waiting.
  void add(CellOutcome outcome);
  /// Returns once all are stored.
  void flush();

 private:
  void store_all();
  bool is_full() const;

  const Sink& sink_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<CellOutcome> waiting_;
  std::size_t waiting_rows_ = 0;
  bool storing_ = false;
  bool hurried_ = false;
  bool ending_ = false;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace lexgrid
