// A shortcut is taken where an equation allows it, and only there.
#include "equations.h"
#include "spaces.h"

namespace course::test {
namespace {

void expect_way(const Edit edit, const Way on_squares)
{
  const Space<2> squares(m7(), 2, zero), sheared(random_mesh<2>(1), 2), bent(random_mesh<2>(0), 2);
  const std::pair<const Space<2> *, Way> cases[] = {
      {&squares, on_squares}, {&sheared, std::min(on_squares, Way::affine)}, {&bent, Way::general}};
  for (const auto &[space, way] : cases)
    for (const double unit : {1e-100, 1., 1e100}) {
      SCOPED_TRACE(testing::Message() << "edit " << int(edit) << ", unit " << unit);
      const Products before = edited_products(Edit::none, unit, space->cells(), space->noise());
      const Products after = edited_products(edit, unit, space->cells(), space->noise());
      EXPECT_EQ(after.way, way);
      EXPECT_TRUE(agree(after.chosen, after.general));
      EXPECT_EQ(after.chosen == before.chosen, edit == Edit::none);
    }
}

TEST(Equations, TheShortcutTakesItsNumbersFromTheEquation)
{
  for (const Edit edit : {Edit::none, Edit::twice_the_mass, Edit::k_by_cell})
    expect_way(edit, Way::rectangular);
  expect_way(Edit::constant_tensor, Way::affine);
}

TEST(Equations, AnyOtherFormGetsTheGeneralCellMatrix)
{
  for (const Edit edit :
       {Edit::k_by_point, Edit::k_at_one_point, Edit::advection, Edit::transposed_advection,
        Edit::unsymmetric, Edit::squared_value, Edit::cubed_gradient, Edit::constant_term})
    expect_way(edit, Way::general);
}

} // namespace
} // namespace course::test
