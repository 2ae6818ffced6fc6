#include "core/registry.h"
#include "strategies/generation/generator.h"
#include "strategies/outside/function.h"
#include "strategies/outside/program.h"

namespace lexgrid {
namespace {

template <typename Method>
class OutsideGenerator : public Generator {
 public:
  OutsideGenerator(const Parameters& parameters, Runtime& runtime) : method_("generator", parameters, runtime) {}

  std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                const Progress& progress) override {
    std::vector<Proposal> proposals;
    const auto words_for = [&](std::size_t row) {
      return method_.ask_for_words(instances[row], nlohmann::json::object());
    };
    for (std::size_t row = 0; row < instances.size(); ++row) {
      method_.batches().ask_ahead(row, instances.size(), words_for);
      CandidateList words = words_for(row);
      words.resize(std::min(count, words.size()));
      proposals.push_back({.candidates = std::move(words)});
      progress(proposals.size());
    }
    return proposals;
  }

 private:
  Method method_;
};

}  // namespace

Component<Generator> program_generator() {
  return declare<Generator, OutsideGenerator<OutsideProgram>>({
      .name = "program",
      .version = 2,
      .help = "Your own program, which answers JSON Lines.",
      .parameters = OutsideProgram::parameters(),
      .needs_span = false,
  });
}

Component<Generator> function_generator() {
  return declare<Generator, OutsideGenerator<OutsideFunction>>(OutsideFunction::info());
}

}  // namespace lexgrid
