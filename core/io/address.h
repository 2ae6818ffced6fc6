#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lexgrid {

/// The address of a server, kept apart from any user name and password so that it can be shown and stored.
struct Server {
  /// The address, with no credentials and no final slash.
  std::string url;
  /// "user:password", still percent-encoded, or empty if the address had none.
  std::string credentials;

  /// Parses the address in that environment variable, or `usual` if the variable is not set.
  static Server from_environment(const char* variable, const char* usual);
};

/// Returns the text without the "user:password@" of any address in it.
std::string without_passwords(std::string_view text);

inline bool has_password(std::string_view text) {
  return without_passwords(text).size() != text.size();
}

inline constexpr std::string_view password_refusal =
    "an address here has a password, and this text would be stored with the runs; pass the password in an environment "
    "variable instead";

}  // namespace lexgrid
