#include "models/checkpoints/encoder_config.h"

#include "models/checkpoints/config_json.h"
#include "models/networks/architectures/architectures.h"

namespace lexgrid {

EncoderConfig read_encoder_config(const std::filesystem::path& path) {
  return read_config_json(path, encoder_config);
}

}  // namespace lexgrid
