#include "core/registry.h"
#include "strategies/generation/generator.h"
#include "strategies/outside_program.h"

namespace lexgrid {
namespace {

class ProgramGenerator : public OneByOne {
 public:
  ProgramGenerator(const Parameters& parameters, Runtime& runtime) : program_(parameters, runtime) {}

 private:
  std::vector<std::string> words_for(const Instance& instance) override {
    return program_.ask(instance, nlohmann::json::object());
  }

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
