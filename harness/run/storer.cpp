#include "harness/run/storer.h"

#include <utility>

namespace lexgrid {

Storer::Storer(const Sink& sink) : sink_(sink), thread_([this] { store_all(); }) {}

Storer::~Storer() {
  {
    const std::scoped_lock lock(mutex_);
    ending_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

bool Storer::is_full() const {
  constexpr std::size_t most_rows = 10'000;
  return waiting_rows_ >= most_rows;
}

void Storer::add(CellOutcome outcome) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return failure_ || !is_full(); });
  if (failure_) std::rethrow_exception(failure_);
  waiting_rows_ += 1 + outcome.run.result.predictions.size();
  waiting_.push_back(std::move(outcome));
  changed_.notify_all();
}

void Storer::flush() {
  std::unique_lock lock(mutex_);
  hurried_ = true;
  changed_.notify_all();
  changed_.wait(lock, [&] { return failure_ || (waiting_.empty() && !storing_); });
  hurried_ = false;
  if (failure_) std::rethrow_exception(failure_);
}

void Storer::store_all() {
  std::unique_lock lock(mutex_);
  while (!failure_) {
    changed_.wait(lock, [&] { return ending_ || !waiting_.empty(); });
    if (waiting_.empty()) return;
    changed_.wait_for(lock, sink_.patience, [&] { return ending_ || hurried_ || is_full(); });
    std::vector<CellOutcome> taken = std::exchange(waiting_, {});
    waiting_rows_ = 0;
    storing_ = true;
    changed_.notify_all();
    lock.unlock();
    std::exception_ptr failure;
    try {
      sink_.save(taken);
    } catch (...) {
      failure = std::current_exception();
    }
    taken.clear();
    lock.lock();
    failure_ = failure;
    storing_ = false;
    changed_.notify_all();
  }
}

}  // namespace lexgrid
