#include "core/io/caller.h"

#include <cstdlib>
#include <string>

#include <boost/iostreams/device/file_descriptor.hpp>
#include <boost/iostreams/stream.hpp>
#include <fcntl.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/io/environment.h"
#include "core/text.h"

namespace lexgrid {

struct Caller::State {
  explicit State(int socket)
      : from(socket, boost::iostreams::never_close_handle), to(socket, boost::iostreams::never_close_handle) {}

  nlohmann::json receive() {
    std::string line;
    if (!std::getline(from, line) || from.eof()) throw Gone();  // NOLINT(*-exception-baseclass)
    return nlohmann::json::parse(line);
  }

  boost::iostreams::stream<boost::iostreams::file_descriptor_source> from;
  boost::iostreams::stream<boost::iostreams::file_descriptor_sink> to;
  nlohmann::json greeting = receive();
};

Caller* Caller::connected() {
  static const std::unique_ptr<Caller> caller = []() -> std::unique_ptr<Caller> {
    constexpr const char* variable = "LEXGRID_CALLER";
    const auto named = environment_variable(variable);
    if (!named) return nullptr;
    // The programs that lexgrid starts must inherit neither the socket nor its name.
    ::unsetenv(variable);
    const int socket = parse_number<int>(*named).value_or(-1);
    if (::fcntl(socket, F_SETFD, FD_CLOEXEC) != 0) throw Error("{} names no open socket; unset it", variable);
    return std::make_unique<Caller>(socket);
  }();
  return caller.get();
}

Caller::Caller(int socket) : state_(std::make_unique<State>(socket)) {}

Caller::~Caller() = default;

const nlohmann::json& Caller::greeting() const {
  return state_->greeting;
}

void Caller::tell(const nlohmann::json& message) {
  const std::scoped_lock lock(mutex_);
  state_->to << message.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n' << std::flush;
}

nlohmann::json Caller::ask(const nlohmann::json& message) {
  const std::scoped_lock lock(mutex_);
  tell(message);
  return state_->receive();
}

}  // namespace lexgrid
