#include "core/registry.h"
#include "strategies/context/context_strategy.h"
#include "strategies/context/prompt_template.h"

namespace lexgrid {
namespace {

class Template : public ContextStrategy {
 public:
  explicit Template(const Parameters& parameters) : text_(parameters.get<std::string>("text")) {}

  Prompt prompt(const Instance& instance) override { return fill_masked_template(text_, instance); }

 private:
  std::string text_;
};

}  // namespace

Component<ContextStrategy> template_context() {
  return declare<ContextStrategy, Template>({
      .name = "template",
      .version = 2,
      .help = "Your own text around the mask.",
      .parameters = {template_parameter("text", "")},
  });
}

}  // namespace lexgrid
