/// @file
/// From a law's functions of a point to its residual and its Jacobian. Kokkos side.
#pragma once

#include "step-05-helmholtz/kernels_of.h"
#include "step-10-elasticity/vector_kernels.h"
#include "step-11-newton/device.h"
#include "step-11-newton/linearised.h"

namespace course {

/// Makes a scalar `Equation` that works with true gradients into one of step 5's.
template <typename Equation, int dim>
struct Mapped {
  Equation equation; ///< the user's

  /// What a point keeps.
  template <typename Value>
  struct Stored {
    typename Equation::template Stored<Value> data; ///< the equation's own
    Tensor<2, dim, Value> inverse_jacobian;         ///< of the mapping
    Value JxW;                                      ///< the volume that the point stands for
  };

  /// What `point` keeps.
  KOKKOS_FUNCTION Stored<double> store(const MappedPoint<dim> &point) const
  {
    return {equation.store(point), invert(point.jacobian), point.JxW()};
  }

  /// What a point does with `u`, on the reference cell.
  template <typename Value>
  KOKKOS_FUNCTION static Terms<dim, Value> apply(const Stored<Value> &stored,
                                                 const Terms<dim, Value> &u)
  {
    Terms<dim, Value> w = Equation::apply(
        stored.data, Terms<dim, Value>{u.value, u.gradient * stored.inverse_jacobian});
    return {w.value * stored.JxW, stored.inverse_jacobian * w.gradient * stored.JxW};
  }
};

/// @cond
template <typename Equation, int dim>
inline constexpr bool tries_shortcut<Mapped<Equation, dim>> = false;
/// @endcond

/// A Table for each of the `parameters`.
template <int dim, typename Number>
std::vector<Table> tables_of(const Parameters &parameters, const MatrixFree<dim, Number> &cells)
{
  std::vector<Table> tables;
  for (const Samples &samples : parameters)
    tables.push_back(table_of(samples, cells));
  return tables;
}

/// `state`, for kernels.
inline StateTable table_of(const State &state)
{
  return {state.numbers->device(), state.points.size() == 1};
}

/// The product of a vector's `equation`, which need not be linear. It compiles no diagonal.
template <int dim, typename Equation>
CellOperator vector_operator(const MatrixFree<dim> &cells, const Equation &equation)
{
  require_vector_degree<dim>(cells.degree());
  return [cells, data = StoredData<Equation, double>(cells, equation)](
             SolverVector<double> &dst, const SolverVector<double> &src) {
    with_degree<1, highest_vector_degree<dim>>(cells.degree(), [&](const auto p) {
      using Matrix = VectorMatrix<Equation, dim, decltype(p)::value, double>;
      cells.cell_loop(ProductKernel<Matrix>{{data}, /* reads_fixed: */ true}, dst.device(),
                      src.device());
    });
  };
}

/// The same for a scalar's.
template <int dim, typename Equation>
CellOperator scalar_operator(const MatrixFree<dim> &cells, const Equation &equation)
{
  require_compiled_degree(cells.degree());
  return [cells, data = StoredData<Equation, double>(cells, equation)](
             SolverVector<double> &dst, const SolverVector<double> &src) {
    with_degree<1, COURSE_MAX_DEGREE>(cells.degree(), [&](const auto p) {
      using Matrix = CellMatrix<Equation, dim, decltype(p)::value, double>;
      cells.cell_loop(ProductKernel<Matrix>{{data}, /* reads_fixed: */ true}, dst.device(),
                      src.device());
    });
  };
}

/// The kernels of the Jacobian of `law` at `state`.
template <typename Law, int dim, typename Number>
std::shared_ptr<const Kernels<Number>>
jacobian_of(const Law &law, const MatrixFree<dim, Number> &cells, const State &state)
{
  const Linearised<Law> equation{law, table_of(state)};
  if constexpr (is_tensor<typename Law::template Argument<double>>) {
    require_vector_degree<dim>(cells.degree());
    return std::make_shared<VectorKernels<Linearised<Law>, dim, Number>>(cells, equation,
                                                                         Where::points);
  } else {
    using Scalar = Mapped<Linearised<Law>, dim>;
    require_compiled_degree(cells.degree());
    return std::make_shared<KernelsOf<Scalar, dim, Number, COURSE_MAX_DEGREE>>(cells,
                                                                               Scalar{equation});
  }
}

/// All that follows from the law that `make` gives for a Table of each of its parameters.
template <int dim, typename Make>
AnyLaw<dim> any_law(const Make &make)
{
  using Law = decltype(make(std::vector<Table>()));
  const auto residual = [make](const MatrixFree<dim> &cells, const Parameters &parameters) {
    const Law law = make(tables_of(parameters, cells));
    if constexpr (is_tensor<typename Law::template Argument<double>>)
      return vector_operator(cells, law);
    else
      return scalar_operator(cells, Mapped<Law, dim>{law});
  };
  const auto jacobian = [make](const auto &cells, const Parameters &parameters,
                               const State &state) {
    return jacobian_of(make(tables_of(parameters, cells)), cells, state);
  };
  return {residual, {jacobian, jacobian}};
}

} // namespace course
