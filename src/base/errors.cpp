#include "base/errors.hpp"

#include <cstring>
#include <new>

namespace squall {

Error::Error(ExitCode code, const std::string& message)
    : std::runtime_error(message), code_(code) {}

ExitCode Error::code() const noexcept {
  return code_;
}

Error cannot_write(const std::string& file, int number) {
  return bad_environment("cannot write {}: {}", file, std::strerror(number));
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return bad_environment("out of host memory; ask for more, or spread the ranks over more nodes");
  } catch (const std::exception& error) {
    return bad_environment("{}", error.what());
  }
}

}  // namespace squall
