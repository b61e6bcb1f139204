// A user's equations, through the names of doc/package.md. Runs on any number of ranks, so no test
// may leave early. A refusal need not reach all ranks, so those tests are for one.
#include "equations.h"

#include "step-07-multigrid/cell_values.h"
#include "support/equation/linear_system.h"

#include <deal.II/grid/grid_generator.h>
#include <deal.II/multigrid/mg_transfer_global_coarsening.h>

#include <gtest/gtest.h>

namespace course::test {
namespace {

using dealii::Point;
namespace Grids = dealii::GridGenerator;

template <int dim>
struct Mesh : dealii::parallel::distributed::Triangulation<dim> {
  Mesh() : dealii::parallel::distributed::Triangulation<dim>(MPI_COMM_WORLD) {}

  template <typename Where>
  void refine(const Where &where)
  {
    for (const auto &cell : this->active_cell_iterators())
      if (cell->is_locally_owned() && where(cell->center()))
        cell->set_refine_flag();
    this->execute_coarsening_and_refinement();
  }
};

/// The unit cube with hanging nodes. Its faces have the ids 0 and 1 across x, 2 and 3 across y.
template <int dim>
struct Cube : Mesh<dim> {
  explicit Cube(const int refinements = 2, const double side = 1)
  {
    Grids::hyper_cube(*this, 0, side, true);
    this->refine_global(refinements);
    for (int round = 0; round < 2; ++round)
      this->refine([&](const Point<dim> &x) { return x.norm() < (0.6 - 0.3 * round) * side; });
  }
};

template <typename... Members>
Medium medium(const std::pair<double Medium::*, Members> &...settings)
{
  Medium result;
  ((result.*settings.first = settings.second), ...);
  return result;
}

using std::pair;
using M = Medium;

/// K = I + x x^T turns this u into the flux e + x (e . x), whose divergence is (dim + 1) e . x.
template <int dim>
void check_fibres(const int degree)
{
  SCOPED_TRACE(testing::Message() << dim << "D, degree " << degree);
  const Cube<dim> mesh(dim == 2 ? 3 : 1);
  const auto exact = [](const Point<dim> &x) { return 3 + x[0] + 2 * x[1]; };
  const Space<dim> space(mesh, degree, {dirichlet<dim>(exact)});
  const LinearSystem<dim> system(
      space, in_medium<dim>(medium(pair(&M::fibres, 1), pair(&M::c, 5), pair(&M::f, 1))));
  system.verify();
  const Solution<dim> u =
      system.solve([&](const Point<dim> &x) { return 5 * exact(x) - (dim + 1) * (exact(x) - 3); });
  EXPECT_LT(u.l2_error(exact), 1e-9);
  EXPECT_LE(u.iterations, 10U);
}

TEST(Solves, AVariableTensorWithBoundaryValues)
{
  for (int degree = 1; degree <= 4; ++degree) {
    check_fibres<2>(degree);
    check_fibres<3>(degree);
  }
}

TEST(Solves, CurvedCellsWithAllTerms)
{
  Mesh<3> mesh;
  Grids::hyper_shell(mesh, Point<3>(), 0.5, 1, 6, true);
  mesh.refine([](const Point<3> &x) { return x[0] > 0.1; });
  const Space<3> space(mesh, 2, {dirichlet<3>({0}, 4)});
  const Medium all = medium(pair(&M::fibres, 2), pair(&M::skew, 0.3), pair(&M::wind, 0.7),
                            pair(&M::drift, 0.2), pair(&M::c, -0.1), pair(&M::f, 3));
  EXPECT_NO_THROW(LinearSystem<3>(space, in_medium<3>(all)).verify());
}

TEST(Solves, AnInsulatedEnd)
{
  const Cube<3> mesh(1);
  const Space<3> space(mesh, 2, {dirichlet<3>({0}, 7)});
  const Solution<3> u = LinearSystem<3>(space, in_medium<3>(medium(pair(&M::f, 2)))).solve();
  EXPECT_LT(u.l2_error([](const Point<3> &x) { return 7 + 2 * x[0] - x[0] * x[0]; }), 1e-9);
  EXPECT_NEAR(u.value({1, 0.3, 1}), 8, 1e-9);
  EXPECT_NEAR(u.value({0.1, 0.1, 0.1}), 7.19, 1e-9);
  EXPECT_THROW(u.value({1.1, 0.3, 1}), InputError);
}

TEST(Solves, NoFixedValuesButAReaction)
{
  const Cube<2> mesh;
  const Space<2> space(mesh, 3, {});
  const auto equation = in_medium<2>(medium(pair(&M::c, 4), pair(&M::f, 2)));
  EXPECT_LT(LinearSystem<2>(space, equation).solve().l2_error([](auto) { return 0.5; }), 1e-9);
}

TEST(Solves, TheLaterConditionWinsAtACorner)
{
  const Cube<2> mesh;
  for (const bool swapped : {false, true}) {
    std::vector<Dirichlet<2>> fixed{dirichlet<2>({0, 1}, 1), dirichlet<2>({2}, 5)};
    if (swapped)
      std::swap(fixed[0], fixed[1]);
    const Space<2> space(mesh, 2, fixed);
    const Solution<2> u = LinearSystem<2>(space, in_medium<2>({})).solve();
    EXPECT_NEAR(u.value({0, 0}), swapped ? 1 : 5, 1e-12);
    EXPECT_NEAR(u.value({1, 0}), swapped ? 1 : 5, 1e-12);
  }
}

TEST(Solves, ACoarseCellAtTheReentrantEdgeOfOneFixedFace)
{
  Mesh<3> mesh;
  Grids::subdivided_hyper_L(mesh, {2, 2, 1}, {-1, -1, 0}, {1, 1, 1}, {-1, -1, -1});
  for (const auto &face : mesh.active_face_iterators())
    if (face->at_boundary())
      face->set_boundary_id(std::abs(face->center()[0]) < 1e-9 ? 1 : 0);
  mesh.refine([](const Point<3> &x) { return x[0] > 0 || x[1] > 0; });
  const Space<3> space(mesh, 3, {dirichlet<3>({1}, 2)});
  const Solution<3> u = LinearSystem<3>(space, in_medium<3>(medium(pair(&M::f, 1)))).solve();
  for (const double z : {0., 0.2, 0.5, 0.9})
    EXPECT_NEAR(u.value({0, 0, z}), 2, 1e-12);
  EXPECT_GT(u.value({0.7, 0, 0.5}), 2.1);
}

/// The temperature in a wall whose middle half has the conductivity `k`, from 0 to 1.
double in_wall(const double x, const double k)
{
  const double middle = std::clamp(x, 0.25, 0.75) - 0.25;
  return (x - middle + middle / k) / (0.5 + 0.5 / k);
}

TEST(Solves, DataByFormulaByCellAndByPoint)
{
  const Cube<2> mesh(3);
  const Space<2> space(mesh, 2, {dirichlet<2>({0}, 0), dirichlet<2>({1}, 1)});
  for (const double k : {1e-6, 30., 1e6}) {
    const auto at = [=](const double *x) { return std::abs(x[0] - 0.5) < 0.25 ? k : 1; };
    std::vector<double> by_cell;
    for (const auto &cell : mesh.active_cell_iterators())
      by_cell.push_back(cell->is_locally_owned() ? at(&cell->center()[0]) : std::nan(""));
    for (const auto &equation : {in_medium<2>(medium(pair(&M::beyond, k))),
                                 in_medium<2>({}, by_cell), in_medium<2>({}, {}, at)}) {
      const LinearSystem<2> system(space, equation);
      system.verify();
      const Solution<2> u = system.solve();
      EXPECT_LT(u.l2_error([=](const Point<2> &x) { return in_wall(x[0], k); }), 1e-7) << k;
      EXPECT_LE(u.iterations, 20U) << k;
    }
  }
}

TEST(Solves, ACoarseCellHasTheMeanOfItsCells)
{
  const Cube<3> mesh(1);
  const auto linear = [](const Point<3> &x) { return 1 + x[0] + 3 * x[1] + 9 * x[2]; };
  std::vector<double> values;
  for (const auto &cell : mesh.active_cell_iterators())
    values.push_back(cell->is_locally_owned() ? linear(cell->center()) : std::nan(""));
  for (const auto &level :
       dealii::MGTransferGlobalCoarseningTools::create_geometric_coarsening_sequence(mesh)) {
    const std::vector<double> means = cell_values(mesh, *level)(values);
    std::size_t c = 0;
    for (const auto &cell : level->active_cell_iterators())
      if (cell->is_locally_owned()) {
        EXPECT_NEAR(means.at(c++), linear(cell->center()), 1e-13);
      }
    EXPECT_EQ(c, means.size());
  }
}

TEST(Solves, AdvectionAndWaves)
{
  const Cube<2> mesh(4);
  const Space<2> space(mesh, 4, {dirichlet<2>({0}, 0), dirichlet<2>({1}, 1)});
  const Solution<2> carried =
      LinearSystem<2>(space, in_medium<2>(medium(pair(&M::wind, 10)))).solve();
  EXPECT_LT(carried.l2_error([](auto x) { return std::expm1(10 * x[0]) / std::expm1(10); }), 1e-6);
  EXPECT_LE(carried.iterations, 40U);
  const Solution<2> wave = LinearSystem<2>(space, in_medium<2>(medium(pair(&M::c, -64)))).solve();
  EXPECT_LT(wave.l2_error([](auto x) { return std::sin(8 * x[0]) / std::sin(8); }), 1e-6);
}

TEST(Solves, InAnyUnits)
{
  for (const double wind : {0., 3.}) {
    std::vector<double> values;
    for (const auto &[unit, side, size] : {std::tuple(1., 1., 1.),
                                           {1e-100, 1e-9, 1e100},
                                           {1e100, 1e6, 1e-100},
                                           {1e-60, 1., 1e-60}}) {
      const Cube<2> mesh(2, side);
      const Space<2> space(mesh, 2, {dirichlet<2>({0, 3}, size)});
      const Medium scaled = medium(pair(&M::unit, unit), pair(&M::wind, wind / side),
                                   pair(&M::f, size / side / side));
      values.push_back(LinearSystem<2>(space, in_medium<2>(scaled)).solve().value({side, 0}) /
                       size);
      EXPECT_NEAR(values.back(), values[0], 1e-9) << unit;
    }
    EXPECT_GT(values[0], 1.1);
  }
}

TEST(Solves, StoreAndApplyRunAndAreCheckedAgainstTheWeakForm)
{
  Mesh<2> mesh;
  Grids::hyper_ball(mesh);
  mesh.refine_global(2);
  const Space<2> space(mesh, 4, {dirichlet<2>(0)});
  const LinearSystem<2> right(space, stored_poisson(1)), wrong(space, stored_poisson(2));
  right.verify();
  EXPECT_NEAR(right.solve().value({0, 0}), 0.25, 1e-7);
  EXPECT_NEAR(wrong.solve().value({0, 0}), 0.125, 1e-7);
  EXPECT_THROW(wrong.verify(), Failure);
}

/// The message with which `action` gives up.
template <typename Error = InputError, typename Action>
std::string refusal(const Action &action)
{
  try {
    action();
  } catch (const Error &error) {
    return error.what();
  }
  return "no refusal";
}

#define EXPECT_SAYS(message, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, message)

std::string refusal_of(const AnyEquation<2> &equation, const int degree = 2)
{
  const Cube<2> mesh;
  const Space<2> space(mesh, degree, {dirichlet<2>(0)});
  return refusal([&] { LinearSystem<2>(space, equation).solve(); });
}

TEST(Refusals, OfAWeakForm)
{
  const auto with = [](const Slip slip) {
    Medium slipped;
    slipped.slip = slip;
    return refusal_of(in_medium<2>(slipped));
  };
  EXPECT_SAYS(with(Slip::square), "not linear");
  EXPECT_SAYS(with(Slip::cut_off), "not linear");
  EXPECT_SAYS(with(Slip::constant), "lacks its u.value, or belongs in `source`");
  EXPECT_SAYS(with(Slip::not_a_number), "not finite in the cell at (0.");
  EXPECT_SAYS(refusal_of(in_medium<2>(medium(pair(&M::beyond, -1)))), "diffusion is not positive");
  EXPECT_SAYS(refusal_of(in_medium<2>(medium(pair(&M::beyond, 0)))), "diffusion is not positive");
  EXPECT_SAYS(refusal_of(in_medium<2>({}, {1, 2, 3})), "per_cell got 3 values");
  EXPECT_SAYS(refusal_of(in_medium<2>({}), 5), "-DCOURSE_MAX_DEGREE=5");
}

TEST(Refusals, OfAPieceThatNothingHolds)
{
  dealii::Triangulation<2> left, right, both;
  Grids::hyper_rectangle(left, {0, 0}, {1, 1});
  Grids::hyper_rectangle(right, {2, 0}, {3, 1});
  Grids::merge_triangulations(left, right, both);
  both.begin_active()->face(0)->set_boundary_id(1);
  Mesh<2> mesh;
  mesh.copy_triangulation(both);
  mesh.refine_global(2);
  for (const auto &fixed : {std::vector<Dirichlet<2>>(), {dirichlet<2>({1}, 0)}}) {
    const Space<2> space(mesh, 2, fixed);
    EXPECT_SAYS(refusal([&] { LinearSystem<2>(space, in_medium<2>({})); }), "any constant");
  }
}

TEST(Refusals, OfASpace)
{
  Cube<2> mesh;
  EXPECT_SAYS(refusal([&] { Space<2>(mesh, 2, {dirichlet<2>({4}, 0)}); }), "these: 0 1 2 3.");
  EXPECT_SAYS(refusal([&] { Space<2>(mesh, 0, {}); }), "degree 0");
  const Space<2> infinite(mesh, 1, {dirichlet<2>([](const Point<2> &x) { return 1 / x[0]; })});
  EXPECT_SAYS(refusal([&] { LinearSystem<2>(infinite, in_medium<2>({})).solve(); }), "not finite");
  for (const auto &face : mesh.active_face_iterators())
    if (face->boundary_id() == 1)
      face->set_boundary_id(9);
  EXPECT_SAYS(refusal([&] { Space<2>(mesh, 2, {dirichlet<2>({9}, 0)}); }), "unrefined mesh");

  dealii::Triangulation<2> serial;
  Grids::hyper_cube(serial);
  const Space<2> space(serial, 2, {dirichlet<2>(0)});
  EXPECT_SAYS(refusal([&] { LinearSystem<2>(space, in_medium<2>({})); }), "distributed");
}

TEST(Refusals, OfAContrastThatDoublesCannotHold)
{
  const Cube<2> mesh(3);
  const Space<2> space(mesh, 2, {dirichlet<2>({0}, 0), dirichlet<2>({1}, 1)});
  for (const auto &[wind, most] : {pair(0., 16), {1e-12, 8}})
    for (const int digits : {-most - 1, -most + 1, 5, most - 1, most + 1}) {
      const double k = std::pow(10., digits);
      const std::string said = refusal([&, wind = wind] {
        const Medium wall = medium(pair(&M::beyond, k), pair(&M::wind, wind * std::min(k, 1.)));
        const Solution<2> u = LinearSystem<2>(space, in_medium<2>(wall)).solve();
        EXPECT_LT(u.l2_error([=](const Point<2> &x) { return in_wall(x[0], k); }), 1e-7) << k;
      });
      EXPECT_SAYS(said, std::abs(digits) < most ? "no refusal" : "differ by a factor");
    }
}

} // namespace
} // namespace course::test

int main(int argc, char **argv)
{
  testing::InitGoogleTest(&argc, argv);
  return course::run_on_ranks(argc, argv, [] {
    if (RUN_ALL_TESTS() != 0)
      throw course::Failure("a test failed.");
  });
}
