#include "models/checkpoints/encoder_config.h"

#include "models/checkpoints/config_json.h"
#include "models/model_folder.h"
#include "models/networks/architectures/architectures.h"

namespace lexgrid {

EncoderConfig read_encoder_config(const std::filesystem::path& path) {
  const auto has_tensor = [&](const std::string& name) {
    return open_checkpoint(path.parent_path())->find(name).has_value();
  };
  return read_config_json(path, [&](const ConfigFile& file) { return encoder_config(file, has_tensor); });
}

}  // namespace lexgrid
