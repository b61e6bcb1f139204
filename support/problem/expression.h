/// @file
/// A function of x, y and z that the user typed.
#pragma once

#include <deal.II/base/function.h>

#include <functional>
#include <optional>
#include <string>

namespace course {

/// A `dealii::Function` whose values are finite. Where one is not, it throws an InputError that
/// names the option, the expression and the point. For dim 2, where z is 0, and dim 3.
template <int dim>
class Expression : public dealii::Function<dim> {
public:
  /// How a value is computed.
  using Formula = std::function<double(const dealii::Point<dim> &)>;

  /// Parses `text`, the value of `option`, or throws an InputError. `length` is the size of the
  /// domain, from which the difference quotients of `gradient` take their step.
  Expression(const std::string &option, const std::string &text, double length = 1);

  /// A function that is compiled in, and needs no parser.
  explicit Expression(Formula compiled);

  /// The value at `p`.
  double value(const dealii::Point<dim> &p, unsigned component = 0) const override;

  /// The gradient at `p`, by differences of fourth order: about 11 digits for a smooth function.
  /// The step shrinks near a singularity, a jump, or the end of the region where there are values.
  dealii::Tensor<1, dim> gradient(const dealii::Point<dim> &p,
                                  unsigned component = 0) const override;

  /// Whether the text names no coordinate. Then `value` costs nothing.
  bool is_constant() const { return constant.has_value(); }

  /// The value of an expression that `is_constant`.
  double constant_value() const { return constant.value(); }

  /// The largest value that it has given so far, or zero.
  double largest_so_far() const { return largest; }

private:
  mutable double largest = 0;
  std::string label;
  double length = 1;
  Formula formula;
  std::optional<double> constant;
};

} // namespace course
