#include "os/shared_library.hpp"

#include <dlfcn.h>

#include "base/errors.hpp"

namespace squall {

SharedLibrary::SharedLibrary(const std::string& name, const std::string& remedy)
    : handle_(dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw bad_environment("{}; {}", dlerror(), remedy);
}

void* SharedLibrary::symbol(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) throw bad_environment("{}; the library is too old", dlerror());
  return address;
}

bool is_loaded(const char* library) {
  return dlopen(library, RTLD_LAZY | RTLD_NOLOAD) != nullptr;
}

}  // namespace squall
