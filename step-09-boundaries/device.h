/// @file
/// Makes the kernels of heat conduction from numbers on the host. For both sides.
//: ## Across to the other side
//:
//: The host evaluates what the user has typed, and sends plain numbers. A material that is the same
//: throughout needs one for each cell, and a formula one for each point.
#pragma once

#include "face_list.h"

#include "step-05-helmholtz/local_operator.h"

namespace course {

/// A number for each cell of a CellList, or else for each of their quadrature points.
using Samples = std::vector<double>;

/// Numbers on some boundary faces.
template <int dim>
struct FaceSamples {
  FaceList<dim> list;         ///< the faces
  std::vector<double> values; ///< one for each of their points
};

/// The kernels of (k grad u, grad v) + (a u, v) on `cells`, plus (H u, v) on the faces of `H`.
template <int dim, typename Number>
std::shared_ptr<const Kernels<Number>> conduction(const MatrixFree<dim, Number> &cells,
                                                  const Samples &k, const Samples &a,
                                                  const FaceSamples<dim> &H);

/// Adds the integrals (g, v) on the faces of `g` to `load`. Link `faces`.
template <int dim>
void add_face_load(const FaceSamples<dim> &g, SolverVector<double> &load);

/// The shares of `cells` in the integrals (f, v), plus (g, v) on the faces of `g`.
template <int dim>
SolverVector<double> heat_load(const MatrixFree<dim> &cells, const Samples &f,
                               const FaceSamples<dim> &g = {});

} // namespace course
