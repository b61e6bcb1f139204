/// @file
/// A function of x, y and z that the user typed.
#pragma once

#include <deal.II/base/function.h>

#include <functional>
#include <optional>
#include <string>

namespace course {

/// What a formula may name: x, y and z. On a boundary also nx, ny and nz, or in step 13 also t.
enum class Knows { place, normal, time };

/// A `dealii::Function` whose values are finite. Where one is not, it throws an InputError that
/// names the option, the expression and the point. For dim 2, where z is 0, and dim 3.
template <int dim>
class Expression : public dealii::Function<dim> {
public:
  /// How a value is computed, from the place and the normal.
  using Formula = std::function<double(const dealii::Point<dim> &, const dealii::Tensor<1, dim> &)>;

  /// Parses `text`, the value of `option`, or throws an InputError. `length` is the size of the
  /// domain, from which the difference quotients of `gradient` take their step.
  Expression(const std::string &option, const std::string &text, double length = 1,
             Knows knows = Knows::place);

  /// A function that is compiled in, and needs no parser.
  explicit Expression(std::function<double(const dealii::Point<dim> &)> compiled);

  /// The value at `p`.
  double value(const dealii::Point<dim> &p, unsigned component = 0) const override;

  /// The values at `n` points, whose coordinates follow each other in `x`. Uses the host's threads.
  void values_at(const double *x, std::size_t n, double *values) const;

  /// The same function, for another thread to use. A parser has variables, so two cannot share one.
  Expression twin() const;

  /// The value at `p` on a boundary with the outer `normal`.
  double with_normal(const dealii::Point<dim> &p, const dealii::Tensor<1, dim> &normal) const;

  /// The value at `p` and at the time `t`, for an expression that Knows::time.
  double at_time(const dealii::Point<dim> &p, const double t) const
  {
    return with_normal(p, t * dealii::Point<dim>::unit_vector(0)); // t has the place of nx.
  }

  /// Whether the text names the normal.
  bool needs_normal() const { return has_normal; }

  /// The gradient at `p`, by differences of fourth order: about 11 digits for a smooth function.
  /// The step shrinks near a singularity, a jump, or the end of the region where there are values.
  dealii::Tensor<1, dim> gradient(const dealii::Point<dim> &p,
                                  unsigned component = 0) const override;

  /// Whether the text names no coordinate, no normal and no time. Then `value` costs nothing.
  bool is_constant() const { return constant.has_value(); }

  /// The value of an expression that `is_constant`.
  double constant_value() const { return constant.value(); }

  /// The largest value that it has given so far, or zero.
  double largest_so_far() const { return largest; }

private:
  mutable double largest = 0;
  std::string label;
  double length = 1;
  std::function<Formula()> make_formula;
  Formula formula;
  bool has_normal = false;
  std::optional<double> constant;
};

} // namespace course
