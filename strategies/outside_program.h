#pragma once

#include <memory>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/cache/memo.h"
#include "core/instance.h"
#include "core/io/process.h"
#include "core/parameters.h"

namespace lexgrid {

/// A user's program that answers JSON Lines. It starts at the first request that is not cached.
class OutsideProgram {
 public:
  static std::vector<ParameterSpec> parameters();

  OutsideProgram(const Parameters& parameters, Runtime& runtime);

  /// Adds the instance to the request, and returns the answer's words. After a failure the program starts afresh.
  std::vector<std::string> ask(const Instance& instance, nlohmann::json request);

  const std::string& name() const { return parameters_.get<Resource>("script").name; }

 private:
  std::string converse(nlohmann::json request, const std::string& id);

  Parameters parameters_;
  Memo answers_;
  std::unique_ptr<Conversation> conversation_;
};

}  // namespace lexgrid
