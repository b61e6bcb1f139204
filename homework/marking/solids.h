/// @file
/// Small meshes with a vector at each node, and their forces by plain loops. Kokkos side.
#pragma once

#include "boxes.h"

namespace course::marking {

/// Row c is the gradient of component c. In 2D the last row and the last column are zero.
using Gradient = Tensor<2, 3>;

/// What a unit of volume stores: a quadratic function of the gradient.
using Energy = std::function<double(const Gradient &)>;

/// The Energy of an isotropic solid.
Energy isotropic(double lambda, double mu);

/// The derivative of `energy` at `state`, along `change`.
double slope(const Energy &energy, const Gradient &state, const Gradient &change);

/// The sum of the products of all entries.
double dot(const Numbers &a, const Numbers &b);

/// Boxes with `dim` components. A vector holds all of the first, then all of the second, and so on.
template <int dim>
struct Body {
  /// Each component gets the DoFs, the constraints and the masks of `mesh`.
  explicit Body(const Boxes<dim> &mesh);

  /// What a cell loop with `operation` adds to a vector of zeros.
  template <typename Operation>
  Numbers loop(const Operation &operation, const Numbers &src) const
  {
    const DeviceVector<double> dst(cells.n_dofs());
    cells.cell_loop(operation, dst, DeviceVector<double>(src));
    return flat(dst);
  }

  /// The integrals of `integrand(grad v, x)` for each test function v that is not constrained.
  Numbers integrals(const std::function<double(const Gradient &, const Point &)> &integrand) const;

  /// The derivatives of the integral of `energy` by each DoF, at the displacement `u`. As in a cell
  /// loop, constrained DoFs are read as zero and get nothing.
  Numbers forces(const Energy &energy, const Numbers &u) const;

  /// The DoF values of `f`.
  Numbers interpolate(const std::function<Point(const Point &)> &f) const;

  /// Component `c` of the vector `u`.
  Numbers component(const Numbers &u, int c) const;

  /// Says which mesh it is, and how a vector is laid out, for a student.
  std::string name() const;

  Boxes<dim> mesh;       ///< of one component. `integrals` and `forces` ignore its masks
  MatrixFree<dim> cells; ///< of all components, on the device
};

/// One regular cell, then more and harder ones, up to the kind `worst`. The last is clamped.
template <int dim>
std::vector<Body<dim>> test_bodies(int degree, Cells worst = Cells::distorted);

/// The unit square in 2 x 2 cells, of which the first is refined. It has two hanging faces.
Body<2> square_with_hanging_nodes(int degree);

} // namespace course::marking
