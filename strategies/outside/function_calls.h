#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/cache/memo.h"

namespace lexgrid {

/// One of the functions that the Caller offers.
struct CallerFunction {
  std::string name;
  /// The caller's digest of its code.
  std::string digest;
  /// All that its answers are known to depend on. Without a version, it is another in every command.
  std::string key;
  /// Whether the user has given it a version, and so vouches that its answers may be kept.
  bool is_cached = false;
  /// The most requests that it takes in one call.
  std::size_t batch = 1;
};

/// Asks the caller's functions, and keeps their answers so that each request is made once.
class FunctionCalls {
 public:
  static FunctionCalls& of(Runtime& runtime) { return runtime.root().shared<FunctionCalls>("calls", runtime.root()); }

  explicit FunctionCalls(Runtime& runtime) : runtime_(runtime) {}

  /// `role`, such as "filter", tells the caller what kind of answer is wanted.
  nlohmann::json answer(const CallerFunction& function, const std::string& role, const Instance& instance,
                        const nlohmann::json& request);

  /// See CallBatches::ask_ahead. It rehearses the rows from `first` up to `end`.
  void rehearse(std::size_t first, std::size_t end, const std::function<void(std::size_t)>& work);

  /// Forgets the answers of the functions that have no version. Call it where those may have changed.
  void forget_uncached();

 private:
  struct Request {
    Instance instance;
    nlohmann::json body;
    std::string digest;
  };

  /// One function in one role.
  struct Callee {
    std::optional<std::string> find(const Instance& instance, const std::string& digest);
    void keep(const Request& request, const std::string& answer);

    CallerFunction function;
    std::string role;
    /// The answers are on disk for a function with a version, and otherwise in memory, by their requests' digests.
    std::optional<Memo> on_disk;
    std::unordered_map<std::string, std::string> in_memory;
    std::vector<Request> waiting;
  };

  void ask_waiting(Callee& callee);

  Runtime& runtime_;
  std::map<std::string, Callee> callees_;
  bool is_rehearsing_ = false;
};

}  // namespace lexgrid
