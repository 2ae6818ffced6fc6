#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/cache/memo.h"
#include "core/io/process.h"
#include "core/parameters.h"
#include "strategies/outside/method.h"

namespace lexgrid {

/// A user's program that answers JSON Lines. It starts at the first request that is not cached, and starts afresh after
/// a failure.
class OutsideProgram : public OutsideMethod {
 public:
  static std::vector<ParameterSpec> parameters();

  /// `role`, such as "filter", keeps apart the answers of one script that serves as several kinds of component.
  OutsideProgram(const std::string& role, const Parameters& parameters, Runtime& runtime);

 private:
  nlohmann::json answer_to(const Instance& instance, const nlohmann::json& request, const Check& check) override;
  std::string description() const override { return "the program " + name(); }

  std::string converse(nlohmann::json request, const std::string& id, const Check& check);
  const std::string& name() const { return parameters_.get<Resource>("script").name; }

  Parameters parameters_;
  Memo answers_;
  /// The components that run the same program in the same role share one process.
  std::unique_ptr<Conversation>& conversation_;
};

}  // namespace lexgrid
