#include "core/registry.h"

#include "core/text.h"

namespace lexgrid {

FeatureRequest one_column_of(std::string_view written) {
  const std::size_t colon = written.find(':');
  return {std::string(trim(written.substr(0, colon))),
          std::string(colon == std::string_view::npos ? "" : trim(written.substr(colon + 1)))};
}

}  // namespace lexgrid
