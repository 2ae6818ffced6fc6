#include "core/registry.h"
#include "strategies/generation/generator.h"
#include "strategies/outside_program.h"

namespace lexgrid {
namespace {

class ProgramGenerator : public Generator {
 public:
  ProgramGenerator(const Parameters& parameters, Runtime& runtime) : program_("generator", parameters, runtime) {}

  std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                const Progress& progress) override {
    std::vector<Proposal> proposals;
    for (const Instance& instance : instances) {
      CandidateList words = program_.ask_for_words(instance, nlohmann::json::object());
      words.resize(std::min(count, words.size()));
      proposals.push_back({.candidates = std::move(words)});
      progress(proposals.size());
    }
    return proposals;
  }

 private:
  OutsideProgram program_;
};

}  // namespace

Component<Generator> program_generator() {
  return declare<Generator, ProgramGenerator>({
      .name = "program",
      .version = 2,
      .help = "Your own program, which answers JSON Lines.",
      .parameters = OutsideProgram::parameters(),
      .needs_span = false,
  });
}

}  // namespace lexgrid
