#pragma once

#include <memory>
#include <mutex>

#include <nlohmann/json_fwd.hpp>

namespace lexgrid {

/// The process that has started lexgrid to drive it, as the Python package does. It names a socket in LEXGRID_CALLER,
/// over which both sides write one JSON object a line. Any thread may use it.
class Caller {
 public:
  /// The caller has stopped answering. This is no std::exception, so that it ends the command and not only one cell.
  struct Gone {};

  /// Returns null where there is no caller. The first call must come before any other thread starts.
  static Caller* connected();

  explicit Caller(int socket);
  ~Caller();

  /// The caller's first line.
  const nlohmann::json& greeting() const;
  /// Sends a message that has no answer.
  void tell(const nlohmann::json& message);
  /// Sends a message and waits for its answer, for however long that takes. Throws Gone.
  nlohmann::json ask(const nlohmann::json& message);

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::recursive_mutex mutex_;
};

}  // namespace lexgrid
