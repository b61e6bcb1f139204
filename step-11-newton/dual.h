/// @file
/// Numbers that carry their derivative. Kokkos side.
//: ## Dual numbers
//:
//: A `Dual` is a value and its slope. Each operation finds the value as usual, and the slope by the
//: rule that you learnt at school. A constant has the slope zero. Since step 1's `Tensor` takes any kind
//: of number, we get the derivatives of `determinant` and `invert` with no more work.
#pragma once

#include "select.h"

namespace course {

/// a + b e, where e e = 0. `Value` is a number or a Pack.
template <typename Value>
struct Dual {
  Value value = 0; ///< a
  Value slope = 0; ///< b: the derivative along one direction

  /// Zero.
  Dual() = default;
  /// From both parts.
  KOKKOS_FUNCTION Dual(const Value &value, const Value &slope) : value(value), slope(slope) {}
  /// A constant, such as the 2 in `2 * x`.
  KOKKOS_FUNCTION Dual(const double constant) : value(in_all_lanes<Value>(constant)) {}

  /// The sum rule.
  KOKKOS_FUNCTION friend Dual operator+(const Dual &a, const Dual &b)
  {
    return {a.value + b.value, a.slope + b.slope};
  }

  /// The product rule.
  KOKKOS_FUNCTION friend Dual operator*(const Dual &a, const Dual &b)
  {
    return {a.value * b.value, a.slope * b.value + a.value * b.slope};
  }

  /// The quotient rule, with one division.
  KOKKOS_FUNCTION friend Dual operator/(const Dual &a, const Dual &b)
  {
    const Value inverse = 1 / b.value, quotient = a.value * inverse;
    return {quotient, (a.slope - quotient * b.slope) * inverse};
  }

  //: A function of a dual number is the chain rule: $f(a + b \epsilon) = f(a) + f'(a) \, b \, \epsilon$.

  /// The exponential function.
  KOKKOS_FUNCTION friend Dual exp(const Dual &a)
  {
    const Value result = exp(a.value);
    return {result, result * a.slope};
  }

  /// `a` to a constant `exponent`. At zero, its slope counts as zero unless the exponent is 1.
  KOKKOS_FUNCTION friend Dual pow(const Dual &a, const double exponent)
  {
    const Value n = in_all_lanes<Value>(exponent), result = pow(a.value, n);
    return {result, select(a.value == 0, int(exponent == 1), n * result / a.value) * a.slope};
  }

  //> `log`, `sqrt`, `sin`, `cos`, `tanh`, `abs`, `select`, and the other operators
  /// The natural logarithm.
  KOKKOS_FUNCTION friend Dual log(const Dual &a) { return {log(a.value), a.slope / a.value}; }

  /// The square root. At zero its slope counts as zero, so that a norm may vanish.
  KOKKOS_FUNCTION friend Dual sqrt(const Dual &a)
  {
    const Value root = sqrt(a.value);
    return {root, select(root == 0, 0, a.slope / (2 * root))};
  }

  /// The sine.
  KOKKOS_FUNCTION friend Dual sin(const Dual &a) { return {sin(a.value), cos(a.value) * a.slope}; }
  /// The cosine.
  KOKKOS_FUNCTION friend Dual cos(const Dual &a) { return {cos(a.value), -sin(a.value) * a.slope}; }

  /// The hyperbolic tangent.
  KOKKOS_FUNCTION friend Dual tanh(const Dual &a)
  {
    const Value result = tanh(a.value);
    return {result, (1 - result * result) * a.slope};
  }

  /// The absolute value.
  KOKKOS_FUNCTION friend Dual abs(const Dual &a) { return select(a < 0, -a, a); }

  /// What a comparison gives: it looks at the values alone.
  using Condition = decltype(Value() < Value());
  /// `a` in the lanes where `condition` holds, and `b` in the others.
  KOKKOS_FUNCTION friend Dual select(const Condition &condition, const Dual &a, const Dual &b)
  {
    return {select(condition, a.value, b.value), select(condition, a.slope, b.slope)};
  }

  /// @cond
  KOKKOS_FUNCTION friend Condition operator<(const Dual &a, const Dual &b)
  {
    return a.value < b.value;
  }
  KOKKOS_FUNCTION friend Condition operator<=(const Dual &a, const Dual &b)
  {
    return a.value <= b.value;
  }
  KOKKOS_FUNCTION friend Condition operator>(const Dual &a, const Dual &b) { return b < a; }
  KOKKOS_FUNCTION friend Condition operator>=(const Dual &a, const Dual &b) { return b <= a; }
  KOKKOS_FUNCTION friend Condition operator==(const Dual &a, const Dual &b)
  {
    return a.value == b.value;
  }
  KOKKOS_FUNCTION friend Condition operator!=(const Dual &a, const Dual &b)
  {
    return a.value != b.value;
  }
  KOKKOS_FUNCTION friend Dual operator-(const Dual &a) { return {-a.value, -a.slope}; }
  KOKKOS_FUNCTION friend Dual operator-(const Dual &a, const Dual &b)
  {
    return {a.value - b.value, a.slope - b.slope};
  }
  KOKKOS_FUNCTION Dual &operator+=(const Dual &b) { return *this = *this + b; }
  KOKKOS_FUNCTION Dual &operator-=(const Dual &b) { return *this = *this - b; }
  KOKKOS_FUNCTION Dual &operator*=(const Dual &b) { return *this = *this * b; }
  KOKKOS_FUNCTION Dual &operator/=(const Dual &b) { return *this = *this / b; }
  /// @endcond
  //<
};

} // namespace course
