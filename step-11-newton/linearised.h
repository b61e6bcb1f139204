/// @file
/// From a law to the linear equation of its Jacobian. Kokkos side.
//: ## The Jacobian is an equation
//:
//: `Linearised` makes any law into a linear equation, of the kind that we have had since step 5. A point
//: stores what the law stores, and the state $u$. Its `apply` pairs that state with the direction that it
//: is given, runs the law on those dual numbers, and keeps the slopes. The material has the slope zero.
#pragma once

#include "dual.h"
#include "state.h"

namespace course {

//> `duals` and `slopes`, which pair up the numbers of a struct, and take them apart again
/// Number `i` of a struct that holds nothing but `Value`s.
template <typename Value, typename Struct>
KOKKOS_FORCEINLINE_FUNCTION Value &number_in(Struct &numbers, const int i)
{
  return *reinterpret_cast<Value *>(reinterpret_cast<char *>(&numbers) + i * sizeof(Value));
}

/// The struct `Result` of dual numbers, from the same struct of their `values` and of their `slopes`.
template <typename Result, typename Value, typename Plain>
KOKKOS_FORCEINLINE_FUNCTION Result duals(Plain values, Plain slopes)
{
  Result result;
  for (int i = 0; i < int(sizeof(Plain) / sizeof(Value)); ++i)
    number_in<Dual<Value>>(result, i) = {number_in<Value>(values, i), number_in<Value>(slopes, i)};
  return result;
}

/// The struct `Plain` that holds the slopes of `numbers`.
template <typename Plain, typename Value, typename Duals>
KOKKOS_FORCEINLINE_FUNCTION Plain slopes(Duals numbers)
{
  Plain result;
  for (int i = 0; i < int(sizeof(Plain) / sizeof(Value)); ++i)
    number_in<Value>(result, i) = number_in<Dual<Value>>(numbers, i).slope;
  return result;
}
//<

/// The derivative of `Law` at a state.
template <typename Law>
struct Linearised {
  Law law;          ///< the user's
  StateTable state; ///< u, at the points

  /// What `apply` takes and gives.
  template <typename Value>
  using Argument = typename Law::template Argument<Value>;

  /// What a point keeps.
  template <typename Value>
  struct Stored {
    typename Law::template Stored<Value> data; ///< the law's own
    Argument<Value> u;                         ///< the state
  };

  /// What `point` keeps.
  template <int dim>
  KOKKOS_FUNCTION Stored<double> store(const MappedPoint<dim> &point) const
  {
    return {law.store(point), state.at<Argument<double>>(point)};
  }

  /// How the law's result changes, if u changes by `du`.
  template <typename Value>
  KOKKOS_FUNCTION static Argument<Value> apply(const Stored<Value> &stored,
                                               const Argument<Value> &du)
  {
    using D = Dual<Value>;
    auto data = duals<typename Law::template Stored<D>, Value>(stored.data, {});
    auto u = duals<Argument<D>, Value>(stored.u, du);
    return slopes<Argument<Value>, Value>(Law::apply(data, u));
  }
};

} // namespace course

//: That is the whole trick. The product, the diagonal, hanging nodes, MPI and multigrid all take this
//: equation as they take any other. On multigrid's levels, `Value` is a pack of floats.
