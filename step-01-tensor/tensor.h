/// @file
/// Small vectors and matrices that live in a kernel's registers. Kokkos side.
//: ## A tensor that fits in registers
//:
//: At each point of a mesh we will need a gradient, which has `dim` entries, and a Jacobian, which
//: has `dim` x `dim`. A `std::vector` cannot hold them in a kernel: it allocates memory, and its
//: functions are compiled for the host alone. So we write a type of our own, under two rules.
//:
//: First, its size is a template parameter. The compiler then unrolls each loop below and keeps
//: each entry in a register. Second, each function is a `KOKKOS_FUNCTION`. Outside a class we write
//: `KOKKOS_INLINE_FUNCTION`, which adds `inline`. Later steps also use
//: `KOKKOS_FORCEINLINE_FUNCTION`, which insists on it.
//:
//: Our operators must also tell a tensor from a plain number. Two helpers do that.
#pragma once

#include <Kokkos_Core.hpp>

#include <cmath>
#include <type_traits>

namespace course {

//> How the compiler tells a tensor from a number: `is_tensor` and `IfScalar`

template <int rank, int dim, typename Number>
class Tensor;

/// Whether `T` is a Tensor.
template <typename T>
inline constexpr bool is_tensor = false;
template <int rank, int dim, typename Number>
inline constexpr bool is_tensor<Tensor<rank, dim, Number>> = true;

/// As a template parameter, admits a function only if `T` is no Tensor and converts to `Number`.
template <typename T, typename Number>
using IfScalar = std::enable_if_t<!is_tensor<T> && std::is_constructible_v<Number, T>, int>;

//<

//: The *rank* is the number of indices: 0 for a number, 1 for a vector, 2 for a matrix. A matrix
//: is an array of rows, and a row is a tensor of rank 1. So one loop over `entries` serves every
//: rank: for a matrix it calls itself on each row. `std::conditional_t<c, A, B>` is the `c ? A : B`
//: of types.

/// A number (rank 0), vector (rank 1) or matrix (rank 2) in `dim` dimensions.
template <int rank, int dim, typename Number = double>
class Tensor {
  static_assert(rank >= 0 && rank <= 2, "A Tensor has rank 0, 1 or 2.");

public:
  /// The range of the first index. A tensor of rank 0 keeps its number at index 0.
  static constexpr int size = rank == 0 ? 1 : dim;
  /// What the first index selects: a row of a matrix, or else a number.
  using Entry = std::conditional_t<rank == 2, Tensor<1, dim, Number>, Number>;
  /// The plain array of the same shape.
  using Array = std::conditional_t<rank == 2, Number[dim][dim], Number[size]>;

  /// All entries zero.
  Tensor() = default;

  /// Copies a plain array, row by row.
  KOKKOS_FUNCTION explicit Tensor(const Array &array)
  {
    for (int i = 0; i < size; ++i)
      entries[i] = Entry(array[i]);
  }

  /// Entry or row `i`.
  KOKKOS_FUNCTION Entry &operator[](const int i) { return entries[i]; }
  /// Entry or row `i`, to read.
  KOKKOS_FUNCTION const Entry &operator[](const int i) const { return entries[i]; }

  //: The operators that change a tensor come next. A *scalar*, a single number, is converted to
  //: `Number` before it is used. Without that, `t *= 0.5` on a tensor of floats would compute in
  //: double, which is 64 times slower on some GPUs.

  /// Adds entry by entry.
  KOKKOS_FUNCTION Tensor &operator+=(const Tensor &other)
  {
    for (int i = 0; i < size; ++i)
      entries[i] += other[i];
    return *this;
  }

  /// Multiplies every entry by `factor`.
  template <typename Scalar>
  KOKKOS_FUNCTION Tensor &operator*=(const Scalar factor)
  {
    for (int i = 0; i < size; ++i)
      entries[i] *= Number(factor);
    return *this;
  }

  //: `-=` and `/=` are the same loops, and so is `t = 0`, which sets every entry. A tensor also
  //: converts to another number type, and one of rank 0 passes for a number.

  //> `-=`, `/=`, `=` and the conversions

  /// Subtracts entry by entry.
  KOKKOS_FUNCTION Tensor &operator-=(const Tensor &other)
  {
    for (int i = 0; i < size; ++i)
      entries[i] -= other[i];
    return *this;
  }

  /// Divides every entry by `divisor`.
  template <typename Scalar>
  KOKKOS_FUNCTION Tensor &operator/=(const Scalar divisor)
  {
    for (int i = 0; i < size; ++i)
      entries[i] /= Number(divisor);
    return *this;
  }

  /// Sets every entry to `value`.
  template <typename Scalar, IfScalar<Scalar, Number> = 0>
  KOKKOS_FUNCTION Tensor &operator=(const Scalar &value)
  {
    for (int i = 0; i < size; ++i)
      entries[i] = Number(value);
    return *this;
  }

  /// Converts from another number type.
  template <typename Other>
  KOKKOS_FUNCTION explicit Tensor(const Tensor<rank, dim, Other> &other)
  {
    for (int i = 0; i < size; ++i)
      entries[i] = Entry(other[i]);
  }

  /// A number is a tensor of rank 0.
  template <int r = rank, std::enable_if_t<r == 0, int> = 0>
  KOKKOS_FUNCTION Tensor(const Number &value) : entries{value}
  {
  }

  /// A tensor of rank 0 is a number.
  template <int r = rank, std::enable_if_t<r == 0, int> = 0>
  KOKKOS_FUNCTION operator Number() const
  {
    return entries[0];
  }

  //<

  //: The norm is the square root of the sum of all squared entries. `if constexpr` chooses a branch
  //: while compiling, so the other branch need not even make sense for this rank.

  /// The sum of the squares of all entries.
  KOKKOS_FUNCTION Number norm_square() const
  {
    Number sum = 0;
    for (int i = 0; i < size; ++i)
      if constexpr (rank == 2)
        sum += entries[i].norm_square();
      else
        sum += entries[i] * entries[i];
    return sum;
  }

  /// The Euclidean norm of a vector; the Frobenius norm of a matrix.
  KOKKOS_FUNCTION Number norm() const
  {
    using std::sqrt;
    return sqrt(norm_square());
  }

private:
  Entry entries[size] = {};
};

//: ## Arithmetic
//:
//: Each operator that returns a new tensor copies its argument and changes the copy. That looks
//: wasteful, and for a long vector it would be. Here the copy is a handful of registers, and the
//: compiler removes it.
//:
//: `Scalar` would match any type, another tensor too. The parameter `IfScalar<...> = 0` rules that
//: out, and so keeps `a * b` free for the product of two tensors.

/// The sum of two tensors.
template <int rank, int dim, typename Number>
KOKKOS_INLINE_FUNCTION auto operator+(Tensor<rank, dim, Number> a,
                                      const Tensor<rank, dim, Number> &b)
{
  return a += b;
}

/// A tensor times a scalar.
template <int rank, int dim, typename Number, typename Scalar, IfScalar<Scalar, Number> = 0>
KOKKOS_INLINE_FUNCTION auto operator*(Tensor<rank, dim, Number> a, const Scalar factor)
{
  return a *= factor;
}

//: The other operators follow that pattern. Two tensors are equal if all their entries are. That is
//: an exact test, so keep it for exact data. For computed data, compare `(a - b).norm()` with a
//: tolerance.

//> `a - b`, `-a`, `2 * a`, `a / 2`, `a == b` and `a != b`

/// The difference of two tensors.
template <int rank, int dim, typename Number>
KOKKOS_INLINE_FUNCTION auto operator-(Tensor<rank, dim, Number> a,
                                      const Tensor<rank, dim, Number> &b)
{
  return a -= b;
}

/// The negative of a tensor.
template <int rank, int dim, typename Number>
KOKKOS_INLINE_FUNCTION auto operator-(Tensor<rank, dim, Number> a)
{
  return a *= -1;
}

/// A scalar times a tensor.
template <int rank, int dim, typename Number, typename Scalar, IfScalar<Scalar, Number> = 0>
KOKKOS_INLINE_FUNCTION auto operator*(const Scalar factor, Tensor<rank, dim, Number> a)
{
  return a *= factor;
}

/// A tensor divided by a scalar, or by a tensor of rank 0.
template <int rank, int dim, typename Number, typename Scalar>
KOKKOS_INLINE_FUNCTION auto operator/(Tensor<rank, dim, Number> a, const Scalar divisor)
{
  return a /= divisor;
}

/// Whether all entries are equal.
template <int rank, int dim, typename Number>
KOKKOS_INLINE_FUNCTION bool operator==(const Tensor<rank, dim, Number> &a,
                                       const Tensor<rank, dim, Number> &b)
{
  for (int i = 0; i < Tensor<rank, dim, Number>::size; ++i)
    if (!(a[i] == b[i]))
      return false;
  return true;
}

/// Whether any entries differ.
template <int rank, int dim, typename Number>
KOKKOS_INLINE_FUNCTION bool operator!=(const Tensor<rank, dim, Number> &a,
                                       const Tensor<rank, dim, Number> &b)
{
  return !(a == b);
}

//<

//: ## Contraction
//:
//: The product of two tensors sums over the last index of the first and the first index of the
//: second. This one rule gives the dot product, a matrix times a vector, a vector times a matrix,
//: and a matrix times a matrix. Two cases cover them all. A vector $a$ times anything $b$ is
//: $\sum_i a_i b_i$, where $b_i$ is a number or a row. A matrix times anything is that, row by row.
//: Rank 0 has no index to sum over, so the first two branches only scale.

/// The contraction of `a`'s last index with `b`'s first. A tensor of rank 0 acts as a scalar.
template <int rank_a, int rank_b, int dim, typename Number>
KOKKOS_INLINE_FUNCTION auto operator*(const Tensor<rank_a, dim, Number> &a,
                                      const Tensor<rank_b, dim, Number> &b)
{
  if constexpr (rank_a == 0) {
    return a[0] * b;
  } else if constexpr (rank_b == 0) {
    return a * b[0];
  } else if constexpr (rank_a == 1) {
    auto sum = a[0] * b[0];
    for (int i = 1; i < dim; ++i)
      sum += a[i] * b[i];
    return sum;
  } else {
    Tensor<rank_b, dim, Number> product;
    for (int i = 0; i < dim; ++i)
      product[i] = a[i] * b;
    return product;
  }
}

//: ## Transpose, determinant, inverse
//:
//: For matrices this small, closed formulas beat elimination. They have no pivot to search for, so
//: all threads run the same instructions, which is what a GPU does best.
//:
//: Both formulas rest on the *cofactor* $C_{ij}$: the determinant of what remains when row $i$ and
//: column $j$ are struck out, times $(-1)^{i+j}$. In 3D, counting on from $i$ and $j$ in a circle
//: gives that sign for free.

/// The matrix with rows and columns exchanged.
template <int dim, typename Number>
KOKKOS_INLINE_FUNCTION Tensor<2, dim, Number> transpose(const Tensor<2, dim, Number> &a)
{
  Tensor<2, dim, Number> result;
  for (int i = 0; i < dim; ++i)
    for (int j = 0; j < dim; ++j)
      result[i][j] = a[j][i];
  return result;
}

/// The cofactor of entry (`i`, `j`).
template <int dim, typename Number>
KOKKOS_INLINE_FUNCTION Number cofactor(const Tensor<2, dim, Number> &a, const int i, const int j)
{
  static_assert(dim <= 3, "Cofactors are written out for 1, 2 and 3 dimensions.");
  if constexpr (dim == 1) {
    return 1;
  } else if constexpr (dim == 2) {
    return i == j ? a[1 - i][1 - j] : -a[1 - i][1 - j];
  } else {
    const int i1 = (i + 1) % 3, i2 = (i + 2) % 3;
    const int j1 = (j + 1) % 3, j2 = (j + 2) % 3;
    return a[i1][j1] * a[i2][j2] - a[i1][j2] * a[i2][j1];
  }
}

//: Then $\det A = \sum_j A_{0j} C_{0j}$, and $A^{-1} = C^T / \det A$. The matrix $C^T$ is called
//: the adjugate.

/// The determinant.
template <int dim, typename Number>
KOKKOS_INLINE_FUNCTION Number determinant(const Tensor<2, dim, Number> &a)
{
  Number sum = 0;
  for (int j = 0; j < dim; ++j)
    sum += a[0][j] * cofactor(a, 0, j);
  return sum;
}

/// The inverse. That of a singular matrix holds infinities or NaNs.
template <int dim, typename Number>
KOKKOS_INLINE_FUNCTION Tensor<2, dim, Number> invert(const Tensor<2, dim, Number> &a)
{
  Tensor<2, dim, Number> adjugate;
  for (int i = 0; i < dim; ++i)
    for (int j = 0; j < dim; ++j)
      adjugate[j][i] = cofactor(a, i, j);
  return adjugate * (1 / determinant(a));
}

} // namespace course
