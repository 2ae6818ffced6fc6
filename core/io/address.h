#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lexgrid {

/// The address of a server, kept apart from any user name and password so that it can be shown and stored.
struct Server {
  /// Without a slash at its end.
  std::string url;
  /// As in "user:password", still percent-encoded. Empty for none.
  std::string credentials;

  /// From the address in that environment variable, else from `usual`.
  static Server from_environment(const char* variable, const char* usual);
};

/// The text without the "user:password@" of any address in it.
std::string without_passwords(std::string_view text);

inline bool has_password(std::string_view text) {
  return without_passwords(text).size() != text.size();
}

inline constexpr std::string_view password_refusal =
    "an address here has a password, and this text would be stored with the runs; pass the password in an environment "
    "variable instead";

}  // namespace lexgrid
