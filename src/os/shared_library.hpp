// Libraries that are opened only when needed, and stay open.
#pragma once

#include <string>

namespace squall {

class SharedLibrary {
 public:
  // `remedy` ends the error message if the library is missing.
  SharedLibrary(const std::string& name, const std::string& remedy);

  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }

 private:
  void* symbol(const char* name) const;

  void* handle_;
};

bool is_loaded(const char* library);

}  // namespace squall
