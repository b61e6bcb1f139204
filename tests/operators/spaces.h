/// @file
/// The meshes of the operator tests, and finite element spaces on them. deal.II side.
#pragma once

#include "step-03-fe-evaluation/list_cells.h"
#include "step-05-helmholtz/helmholtz_operator.h"
#include "support/mesh/watertight_mapping.h"
#include "support/oracle/assembled.h"
#include "tests/kernels/expectations.h"

namespace course::test {

template <int dim>
using Mesh = dealii::Triangulation<dim>;
template <int dim>
using Field = std::function<double(const dealii::Point<dim> &)>;

/// The unit cube, in `n` cells a direction.
template <int dim>
Mesh<dim> cube(int n);

/// Refines once the active cells whose bits are set in `which`.
template <int dim>
Mesh<dim> refined(Mesh<dim> mesh, unsigned long which);

/// 2 x 2 cells with one refined, 2 x 2 x 2 with one refined, and 2 x 2 x 2 with seven refined.
Mesh<2> m7();
Mesh<3> m15();
Mesh<3> m57();

/// Curved meshes, and the one with a re-entrant corner.
template <int dim>
Mesh<dim> ball();
template <int dim>
Mesh<dim> shell();
template <int dim>
Mesh<dim> corner();

/// Two cubes that meet in one of 16 ways, and five squares that meet in one of 4.
template <int dim>
Mesh<dim> turned(unsigned way);

/// Cells that are turned at random and then refined at random, twice. An even `seed` moves the
/// vertices of a cube at random. An odd one shears it, and leaves the cells affine.
template <int dim>
Mesh<dim> random_mesh(unsigned seed);

/// Step 5's default coefficient.
template <int dim>
double coefficient(const dealii::Point<dim> &x)
{
  return 10 / (0.05 + 2 * x.square());
}

/// Nothing hangs in 1D, where there is no WatertightMapping.
struct LineMapping : dealii::MappingQ<1> {
  LineMapping(const Mesh<1> &, const int degree) : dealii::MappingQ<1>(degree) {}
};

/// FE_Q on a mesh, with its hanging nodes constrained.
template <int dim>
struct Space {
  /// The boundary is fixed to `g`, or free if `g` is empty.
  Space(Mesh<dim> mesh, int degree, const Field<dim> &g = {});

  Mesh<dim> mesh;
  int degree;
  /// Of the element's degree if the mesh is curved.
  std::conditional_t<dim == 1, LineMapping, WatertightMapping<dim>> mapping;
  dealii::DoFHandler<dim> dof_handler;
  dealii::AffineConstraints<double> constraints;

  /// With `n_q` points a direction; by default degree + 1.
  CellList<dim> cells(int n_q = 0) const;
  /// The oracle for `form`, likewise.
  AssembledMatrix matrix(const Form<dim> &form = {coefficient<dim>, 1}, int n_q = 0) const;
  /// That matrix times `src`, point by point with FEValues: for degrees too high to assemble.
  Numbers product_by_quadrature(const Numbers &src) const;

  /// `values`, with `filler` at the constrained DoFs.
  Numbers with_constrained(Numbers values, double filler) const;
  /// Random numbers, and zeros at the constrained DoFs: copied, they would dwarf other errors.
  Numbers noise(unsigned seed = 1) const;
  /// `values`, with the constrained DoFs set as their constraints say.
  Numbers distributed(const Numbers &values) const;
  /// The values of `f` at the nodes.
  Numbers interpolate(const Field<dim> &f) const;
  /// The L2 norm of the function with these DoF values, minus `f`.
  double distance(const Numbers &values, const Field<dim> &f) const;
};

/// Boundary data.
inline constexpr auto zero = [](const auto &) { return 0.; };

/// `A` times `src`, from host to host.
template <int dim>
Numbers times(const HelmholtzOperator<dim> &A, const Numbers &src)
{
  SolverVector<double> dst = A.make_vector();
  A.vmult(dst, SolverVector<double>(src));
  return dst.to_host();
}

/// Whether step 5's product and diagonal are those of the assembled matrix.
template <int dim>
testing::AssertionResult equals_assembled(const Space<dim> &space,
                                          Scatter scatter = Scatter::automatic);

} // namespace course::test
