#include "models/networks/backend.h"

/// The one symbol that load_backend() looks up.
extern "C" const lexgrid::Backend* lexgrid_backend() {
  return &lexgrid::torch_backend();
}
