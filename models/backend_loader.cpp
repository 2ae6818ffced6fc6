#include "models/backend_loader.h"

#include <dlfcn.h>

#include "core/error.h"

namespace lexgrid {

const Backend& load_backend() {
  static const Backend* const backend = [] {
    // Found through the program's run path. Global, because libtorch's libraries find one another's symbols so.
    void* module = dlopen("liblexgrid_backend.so", RTLD_LAZY | RTLD_GLOBAL);
    void* entry = module == nullptr ? nullptr : dlsym(module, "lexgrid_backend");
    if (entry == nullptr) throw Error("cannot load the networks: {}", dlerror());
    return reinterpret_cast<const Backend* (*)()>(entry)();
  }();
  return *backend;
}

}  // namespace lexgrid
