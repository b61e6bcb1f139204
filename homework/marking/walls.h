/// @file
/// The boundaries of small meshes, and integrals over them by the textbook's formula. Kokkos side.
#pragma once

#include "boxes.h"

#include "step-09-boundaries/fe_face_evaluation.h"

namespace course::marking {

/// What an integrand on the boundary may depend on.
struct WallSample {
  Point x;      ///< the position
  Point normal; ///< of length 1, and out of the domain
  double u = 0; ///< a state. Its fixed DoFs count
  double w = 0; ///< a change of that state. Its fixed DoFs are read as zero
};

/// The factor of the test function.
using Integrand = std::function<double(const WallSample &)>;

/// An integrand with a likely mistake, and what to tell someone who made it.
struct WrongIntegrand {
  Integrand integrand;  ///< what they computed
  std::string sentence; ///< names the mistake
};

/// What an operation on faces should do.
struct WallForm {
  Integrand integrand;                    ///< the right one
  std::string advice;                     ///< for a result that no slip explains
  std::vector<WrongIntegrand> slips = {}; ///< wrong ones
};

/// Boxes with their boundary faces. The id of a face is its side.
template <int dim>
struct Walls {
  /// `n` cells a direction. If `fixed`, side 0 is left out, and its DoFs are constrained.
  Walls(int degree, int n, Cells kind = Cells::regular, bool fixed = false);

  /// What a loop with `operation` adds to a vector of zeros.
  template <typename Operation>
  Numbers loop(const Operation &operation, const Numbers &src) const
  {
    const DeviceVector<double> dst(mesh.cells.n_dofs);
    faces.loop(operation, dst, DeviceVector<double>(src));
    return flat(dst);
  }

  /// The integrals of `integrand` times each shape function, for the DoF values `u` and `w`. An
  /// empty list stands for zeros. Constrained DoFs get nothing.
  Numbers integrals(const Integrand &integrand, const Numbers &u = {}, const Numbers &w = {}) const;

  /// What the slips of `form` give, and what a wrong or missing call of FEFaceEvaluation gives.
  std::vector<Slip> slips(const WallForm &form, const Numbers &u = {}, const Numbers &w = {}) const;

  Boxes<dim> mesh;          ///< the cells
  BoundaryFaces<dim> faces; ///< on the device
};

/// One regular cell, then more and harder ones.
template <int dim>
std::vector<Walls<dim>> test_walls(int degree, bool fixed = false);

} // namespace course::marking
