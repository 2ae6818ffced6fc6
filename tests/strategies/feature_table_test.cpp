#include "strategies/features/pool/feature_table.h"

#include <cmath>

#include <fmt/ranges.h>

#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

TEST(FeatureTables, GiveEachWordItsRow) {
  FeatureTable table(3);
  table.add_relative("a", std::vector<double>{1, NAN, 4});
  EXPECT_EQ(fmt::to_string(fmt::join(table.rows(), " ")), "1 3 2 nan nan nan 4 0 1");
}

}  // namespace
}  // namespace lexgrid::test
