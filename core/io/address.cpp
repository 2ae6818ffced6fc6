#include "core/io/address.h"

#include "core/io/environment.h"

namespace lexgrid {

Server Server::from_environment(const char* variable, const char* usual) {
  Server server{environment_variable(variable).value_or(usual)};
  // The last "@" ends the credentials, since users leave signs in a password unescaped.
  if (const std::size_t at = server.url.rfind('@'); at != std::string::npos) {
    const std::size_t scheme = server.url.find("://");
    const std::size_t start = scheme < at ? scheme + 3 : 0;
    server.credentials = server.url.substr(start, at - start);
    server.url.erase(start, at + 1 - start);
  }
  while (server.url.ends_with('/')) server.url.pop_back();
  return server;
}

std::string without_passwords(std::string_view text) {
  constexpr auto none = std::string_view::npos;
  std::string kept;
  for (std::size_t scheme = text.find("://"); scheme != none; scheme = text.find("://")) {
    kept += text.substr(0, scheme + 3);
    text.remove_prefix(scheme + 3);
    const std::string_view address = text.substr(0, text.find_first_of(" \t\r\n"));
    const std::size_t colon = address.find(':');
    const std::size_t at = address.rfind('@');
    if (at == none || colon > at || address.find('/') < colon) continue;
    // In "host:8080/name@revision", the colon is that of a port.
    const std::size_t past_digits = address.find_first_not_of("0123456789", colon + 1);
    if (past_digits == colon + 1 || address[past_digits] != '/') text.remove_prefix(at + 1);
  }
  return kept.append(text);
}

}  // namespace lexgrid
