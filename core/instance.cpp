#include "core/instance.h"

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

Span located(const Instance& instance) {
  if (!instance.span) throw Error("the target '{}' is not in its sentence", instance.target);
  return *instance.span;
}

}  // namespace

std::string_view Instance::before() const {
  return std::string_view(sentence).substr(0, located(*this).begin);
}

std::string_view Instance::after() const {
  return std::string_view(sentence).substr(located(*this).end);
}

bool Instance::is_target(std::string_view word) const {
  return caseless(word, language) == caseless(target, language);
}

std::string Instance::spelling() const {
  return sentence.substr(before().size(), sentence.size() - before().size() - after().size());
}

}  // namespace lexgrid
