#include "core/io/address.h"

#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

TEST(Addresses, LoseTheirPasswordsAndNothingElse) {
  EXPECT_EQ(without_passwords("at https://me:p@ss/w@mirror/x, or ftp://a:b@c"), "at https://mirror/x, or ftp://c");
  for (const char* text : {"http://mirror:8080/owner/model@main", "owner/model@main", "me@mirror: x", "://"})
    EXPECT_EQ(without_passwords(text), text);
}

TEST(Addresses, OfAServerKeepTheirCredentialsApart) {
  const ScopedVariable mirror("LEXGRID_DATA_URL", "http://me:p@ss@mirror:81/");
  const Server server = Server::from_environment("LEXGRID_DATA_URL", "");
  EXPECT_EQ(server.url, "http://mirror:81");
  EXPECT_EQ(server.credentials, "me:p@ss");
}

}  // namespace
}  // namespace lexgrid::test
