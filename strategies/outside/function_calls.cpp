#include "strategies/outside/function_calls.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include <boost/scope/scope_exit.hpp>

#include "core/cache/digest.h"
#include "core/io/caller.h"
#include "strategies/outside/call_batches.h"

namespace lexgrid {
namespace {

/// Breaks off the rehearsal of a row. It is no std::exception, so that nothing takes it for a failure.
struct Postponed {};

}  // namespace

std::optional<std::string> FunctionCalls::Callee::find(const Instance& instance, const std::string& digest) {
  if (on_disk) return on_disk->find(instance, digest);
  const auto found = in_memory.find(digest);
  return found == in_memory.end() ? std::nullopt : std::optional(found->second);
}

void FunctionCalls::Callee::keep(const Request& request, const std::string& answer) {
  if (on_disk) return on_disk->store(request.instance, answer, request.digest);
  in_memory[request.digest] = answer;
}

nlohmann::json FunctionCalls::answer(const CallerFunction& function, const std::string& role, const Instance& instance,
                                     const nlohmann::json& request) {
  const std::string key = KeyBuilder("function as " + role).add(function.key).finish();
  const auto [place, is_new] = callees_.try_emplace(key, function, role);
  Callee& callee = place->second;
  if (is_new && function.is_cached) callee.on_disk.emplace(runtime_, key, "caching " + function.name);

  const std::string digest = sha256(request.dump());
  if (const auto known = callee.find(instance, digest)) return nlohmann::json::parse(*known);
  callee.waiting.push_back({instance, request, digest});
  if (is_rehearsing_) throw Postponed();  // NOLINT(*-exception-baseclass)
  ask_waiting(callee);
  return nlohmann::json::parse(callee.find(instance, digest).value_or(""));
}

void FunctionCalls::ask_waiting(Callee& callee) {
  const std::vector<Request> waiting = std::exchange(callee.waiting, {});
  for (std::size_t first = 0; first < waiting.size(); first += callee.function.batch) {
    const auto batch = std::span(waiting).subspan(first, std::min(callee.function.batch, waiting.size() - first));
    const Stage stage(runtime_.reporter(), "calling " + callee.function.name);
    nlohmann::json message{{"call", callee.function.name}, {"role", callee.role}};
    for (const Request& request : batch) message["requests"].push_back(request.body);
    const nlohmann::json reply = Caller::connected()->ask(message);
    for (std::size_t i = 0; i < batch.size(); ++i) callee.keep(batch[i], reply.at("answers").at(i).dump());
  }
}

void FunctionCalls::rehearse(std::size_t first, std::size_t end, const std::function<void(std::size_t)>& work) {
  is_rehearsing_ = true;
  const boost::scope::scope_exit at_end([&] {
    is_rehearsing_ = false;
    for (auto& [key, callee] : callees_) callee.waiting.clear();
  });
  const auto is_finished = [&](std::size_t row) {
    try {
      work(row);
      return true;
    } catch (const Postponed&) {
      return false;
    }
  };
  std::vector<std::size_t> rows(end - first);
  std::iota(rows.begin(), rows.end(), first);
  while (!rows.empty()) {
    std::erase_if(rows, is_finished);
    for (auto& [key, callee] : callees_) ask_waiting(callee);
  }
}

void FunctionCalls::forget_uncached() {
  for (auto& [key, callee] : callees_) callee.in_memory.clear();
}

void CallBatches::ask_ahead(std::size_t row, std::size_t rows, const std::function<void(std::size_t)>& rehearse) const {
  if (size > 1 && row % size == 0) calls->rehearse(row, std::min(row + size, rows), rehearse);
}

}  // namespace lexgrid
