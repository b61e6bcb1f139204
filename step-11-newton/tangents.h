/// @file
/// Two more ways to the neo-Hookean Jacobian, for comparison. Kokkos side.
//: ## By hand, and stored
//:
//: What do we pay for not having differentiated? Here are the two usual rivals. The first is the
//: *tangent*, the derivative of $P$, from pencil and paper. With $G = F^{-T}$, it uses
//: $dJ = J \, G : dF$ and $dG = -G \, dF^T G$. It keeps as many numbers as `Linearised`, and chooses them better:
//: the power of $J$ is in one of them.
#pragma once

#include "linearised.h"
#include "neo_hooke.h"

#include "step-05-helmholtz/merged_geometry.h"

namespace course {

/// The derivative of NeoHooke, written out.
template <int dim>
struct TangentByHand {
  Linearised<NeoHooke<dim>> source; ///< of the material and the state

  /// What a point keeps.
  template <typename Value>
  struct Stored {
    Tensor<2, dim, Value> F; ///< I + grad u
    Value kappa;             ///< resists a change of volume
    Value shear;             ///< mu J^(-2/3)
  };

  /// What `point` keeps.
  KOKKOS_FUNCTION Stored<double> store(const MappedPoint<dim> &point) const
  {
    const auto at = source.store(point);
    const Tensor<2, dim> F = times_identity<dim>(1.) + at.u;
    return {F, at.data.kappa, at.data.mu * pow(determinant(F), -2. / 3)};
  }

  /// The change of P, if F changes by `dF`.
  template <typename Value>
  KOKKOS_FUNCTION static Tensor<2, dim, Value> apply(const Stored<Value> &stored,
                                                     const Tensor<2, dim, Value> &dF)
  {
    Tensor<2, dim, Value> F = stored.F, G = transpose(invert(F));
    const Value J = determinant(F), t = scalar_product(G, dF), third = stored.shear * (1. / 3);
    const Value squares = scalar_product(F, F) + (3 - dim); // In plane strain, F_33 is 1.
    const Value of_G =
        stored.kappa * J * J * t + 2 * third * (squares * t * (1. / 3) - scalar_product(F, dF));
    const Value of_dG = stored.kappa / 2 * (J * J - 1) - third * squares;
    return stored.shear * dF - 2 * third * t * F + of_G * G - of_dG * (G * transpose(dF) * G);
  }
};

//: The second rival does all the work beforehand. The tangent is a symmetric matrix that takes the nine
//: entries of $dF$ to those of $dP$. `store` finds its columns with dual numbers, and `apply` only multiplies.

/// The derivative of NeoHooke, as a symmetric matrix at each point.
template <int dim>
struct StoredTangent {
  static constexpr int n = dim * dim; ///< the entries of a gradient
  Linearised<NeoHooke<dim>> source;   ///< gives the columns

  /// What a point keeps.
  template <typename Value>
  using Stored = Tensor<1, n_symmetric<n>, Value>;

  /// What `point` keeps.
  KOKKOS_FUNCTION Stored<double> store(const MappedPoint<dim> &point) const
  {
    Stored<double> matrix;
    for (int j = 0; j < n; ++j) {
      Tensor<2, dim> unit;
      unit[j / dim][j % dim] = 1;
      const Tensor<2, dim> column = source.apply(source.store(point), unit);
      for (int i = j; i < n; ++i)
        matrix[symmetric_index(i, j)] = column[i / dim][i % dim];
    }
    return matrix;
  }

  /// The change of P, if F changes by `dF`.
  template <typename Value>
  KOKKOS_FUNCTION static Tensor<2, dim, Value> apply(const Stored<Value> &matrix,
                                                     const Tensor<2, dim, Value> &dF)
  {
    Tensor<2, dim, Value> dP;
    for (int i = 0; i < n; ++i)
      for (int j = 0; j < n; ++j)
        dP[i / dim][i % dim] += matrix[symmetric_index(i, j)] * dF[j / dim][j % dim];
    return dP;
  }
};

} // namespace course
