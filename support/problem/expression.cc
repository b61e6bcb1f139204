#include "support/problem/expression.h"

#include "support/core/explanation.h"
#include "support/errors.h"
#include "support/mesh/words.h"
#include "support/problem/formula.h"

#include <deal.II/base/function_parser.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <memory>

namespace course {
namespace {

/// The function that `text` describes.
template <int dim>
typename Expression<dim>::Formula parse(const std::string &label, const std::string &text)
{
  const std::string spelling = spell_for_parser(label, text);
  if (const auto number = to_real(text); number && text.find_first_of("dD") == text.npos)
    return [number = *number](const dealii::Point<dim> &) { return number; };

#ifdef DEAL_II_WITH_MUPARSER
  const auto parser = std::make_shared<dealii::FunctionParser<dim>>();
  std::map<std::string, double> constants{{"pi", dealii::numbers::PI}, {"e", dealii::numbers::E}};
  if (dim == 2)
    constants["z"] = 0;
  // FunctionParser prints its complaints before it throws them, and reads the text on first use.
  std::streambuf *const terminal = std::cerr.rdbuf(nullptr);
  std::string complaint;
  try {
    parser->initialize(parser->default_variable_names(), spelling, constants);
    parser->value(dealii::Point<dim>());
  } catch (const std::exception &error) {
    complaint = explanation(error);
  }
  std::cerr.rdbuf(terminal);
  if (complaint.empty())
    return [parser](const dealii::Point<dim> &p) { return parser->value(p); };

  const std::string preamble = "The parser said: ";
  if (contains(complaint, preamble))
    complaint.erase(0, complaint.find(preamble) + preamble.size());
  // Its positions count in our spelling, and not in the user's.
  for (const char *position : {" found at position", " at position", " at expression position"})
    complaint = complaint.substr(0, complaint.find(position));
  throw InputError(label + " does not parse: " + complaint +
                   "\nWrite it in x, y, z and pi, with every * spelt out, as in 2*sin(pi*x)+y^2.");
#else
  throw InputError(label + " needs muParser, and this deal.II was built without it. Give a plain "
                           "number, or use a deal.II with DEAL_II_WITH_MUPARSER=ON.");
#endif
}

/// The derivative of `f` at 0, from central differences with the steps h and 2h. Their gap measures
/// the error, and h shrinks until that is small or round-off takes over. NaN if no step works.
template <typename Function>
double derivative(const Function &f, const double length, const double coordinate)
{
  double best = std::numeric_limits<double>::quiet_NaN();
  double best_error = std::numeric_limits<double>::infinity();
  double size = 0;
  // A formula rounds the coordinate too. Far from the origin, only a longer step drowns that.
  const double blur = std::numeric_limits<double>::epsilon() * std::abs(coordinate);
  const int first = std::clamp((3 - std::ilogb(std::max(blur / length, 1e-30))) / 5, 4, 11);
  for (int halvings = first; halvings <= 41; halvings += 3) {
    // A power of two is added to a coordinate without rounding, unless it is below its last digit.
    const double h = std::max(std::ldexp(1., std::ilogb(length) - halvings),
                              coordinate == 0 ? 0 : std::ldexp(1., std::ilogb(coordinate) - 50));
    const std::array<double, 4> v{f(-2 * h), f(-h), f(h), f(2 * h)};
    const double narrow = (v[2] - v[1]) / (2 * h);
    const double wide = (v[3] - v[0]) / (4 * h);
    const double gap = std::abs(narrow - wide);
    if (!std::isfinite(gap))
      continue;
    size = std::max({size, std::abs(v[1]), std::abs(v[2])});
    const double noise =
        (4 * std::numeric_limits<double>::epsilon() * size + blur * std::abs(narrow)) / h;
    if (gap + noise < best_error) {
      best = narrow + (narrow - wide) / 3;
      best_error = gap + noise;
    }
    if (gap <= 1e-5 * std::abs(narrow) + noise)
      break;
  }
  return best;
}

template <int dim>
[[noreturn]] void refuse_value(const std::string &what, const double value,
                               const dealii::Point<dim> &p, const double length)
{
  throw InputError(what + " is " + (std::isnan(value) ? "NaN" : "infinite") + " at " +
                   coordinates(p, length) + ". Give one that is finite on the whole mesh.");
}

} // namespace

template <int dim>
Expression<dim>::Expression(const std::string &option, const std::string &text, const double length)
    : label(option + " '" + one_line(text) + "'"), length(length),
      formula(parse<dim>(label, one_line(text)))
{
  if (names_a_coordinate(one_line(text)))
    return;
  constant = formula(dealii::Point<dim>());
  if (!std::isfinite(*constant))
    throw InputError(label + " is " + (std::isnan(*constant) ? "NaN" : "infinite") +
                     " everywhere. Give an expression with finite values.");
}

template <int dim>
Expression<dim>::Expression(Formula compiled) : label("a function"), formula(std::move(compiled))
{
}

template <int dim>
double Expression<dim>::value(const dealii::Point<dim> &p, unsigned /*component*/) const
{
  const double result = constant ? *constant : formula(p);
  if (!std::isfinite(result))
    refuse_value(label, result, p, length);
  largest = std::max(largest, result);
  return result;
}

template <int dim>
dealii::Tensor<1, dim> Expression<dim>::gradient(const dealii::Point<dim> &p,
                                                 unsigned /*component*/) const
{
  dealii::Tensor<1, dim> result;
  for (int d = 0; d < dim && !constant; ++d) {
    const auto along_axis = [&](const double step) {
      dealii::Point<dim> moved = p;
      moved[d] += step;
      return formula(moved);
    };
    result[d] = derivative(along_axis, length, p[d]);
    if (!std::isfinite(result[d]))
      refuse_value("the gradient of " + label, result[d], p, length);
  }
  return result;
}

template class Expression<2>;
template class Expression<3>;

} // namespace course
