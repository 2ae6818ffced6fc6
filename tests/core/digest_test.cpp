#include "core/cache/digest.h"

#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

TEST(Digest, MatchesPublishedValues) {
  const TemporaryFolder folder;
  EXPECT_EQ(sha256_of_file(folder.write("a", "abc")),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(git_blob_hash_of_file(folder.write("a", "")), "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391");
}

TEST(Digest, KeysTellFieldBoundariesApart) {
  EXPECT_NE(KeyBuilder("k").add("ab").add("c").finish(), KeyBuilder("k").add("a").add("bc").finish());
}

}  // namespace
}  // namespace lexgrid::test
